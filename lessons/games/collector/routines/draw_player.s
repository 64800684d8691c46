; Makes sprite 0 show the firefly.

        .include "wrapper.inc"

        __wrapper call_draw_player
        .importzp hero_x, hero_y
        .import sprite_page
        __give player_x, hero_x
        __give player_y, hero_y
        __call draw_player
        ldy #0
        __take_bytes oam, sprite_page, 4
        __end_wrapper

        .include "draw-player/solution.s"
