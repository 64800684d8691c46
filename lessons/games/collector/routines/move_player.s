; Moves the firefly as the first pad says.

        .include "wrapper.inc"

        __wrapper call_move_player
        .importzp hero_x, hero_y
        .import pads_held
        __give player_x, hero_x
        __give player_y, hero_y
        __give buttons, pads_held
        __call move_player
        __take player_x, hero_x
        __take player_y, hero_y
        __end_wrapper

        .include "move-player/solution.s"
