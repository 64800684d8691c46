; Finds bird X's pipe: sets pointer to its layout, and argument to the offset of its gap.

        .include "wrapper.inc"

        __wrapper call_pipe_select
        .importzp camera_x, left_layout, right_layout, pointer, argument
        .import birds_x
        __give scroll_pos, camera_x
        __give bird_x, {birds_x,x}
        __give_word ptr_previous, left_layout
        __give_word ptr_active, right_layout
        __call pipe_select
        sty argument
        __take_word layout, pointer
        __end_wrapper

        .include "pipe-select/solution.s"
