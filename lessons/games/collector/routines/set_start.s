; Puts the firefly where a game starts.

        .include "wrapper.inc"

        __wrapper call_set_start
        .importzp hero_x, hero_y
        __call set_start
        __take player_x, hero_x
        __take player_y, hero_y
        __end_wrapper

        .include "set-start/solution.s"
