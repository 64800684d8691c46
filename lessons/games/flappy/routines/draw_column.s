; Copies column X of right_tiles to new_column.

        .include "wrapper.inc"

        __wrapper call_draw_column
        .importzp right_tiles
        .import new_column
        __give column, wrapper_x
        __give_word tiles_ptr, right_tiles
        __call draw_column
        ldy #0
        __take_bytes strip, new_column, 30
        __end_wrapper

        .include "draw-column/solution.s"
