; Sets the carry if bird X has hit a pipe.

        .include "wrapper.inc"

        __wrapper call_pipe_collision
        .importzp camera_x, left_layout, right_layout
        .import birds_x, birds_y
        __give scroll_pos, camera_x
        __give bird_x, {birds_x,x}
        __give bird_y, {birds_y,x}
        __give_word ptr_previous, left_layout
        __give_word ptr_active, right_layout
        __call pipe_collision
        __end_wrapper

        .include "pipe-collision/solution.s"
