; Sets the carry if bird X is level with the place for a pipe.

        .include "wrapper.inc"

        __wrapper call_pipe_x
        .importzp camera_x
        .import birds_x
        __give scroll_pos, camera_x
        __give bird_x, {birds_x,x}
        __call pipe_x
        __end_wrapper

        .include "pipe-x/solution.s"
