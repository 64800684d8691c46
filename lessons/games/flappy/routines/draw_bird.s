; Draws bird X with tile A, or hides it if Y is 0.

        .include "wrapper.inc"

        __wrapper call_draw_bird
        .import birds_x, birds_y, sprite_page
        __give bird+0, {birds_x,x}
        __give bird+1, {birds_y,x}
        dec a: ::bird+1         ; the PPU draws a sprite one line below its y
        __give bird+2, wrapper_a
        __give bird+3, wrapper_y
        __call draw_bird
        txa
        .repeat 4
        asl a
        .endrepeat
        tay
        __take_bytes oam, sprite_page, 16
        __end_wrapper

        .include "draw-bird/solution.s"
