; Moves the camera by one pixel. Sets the carry if that began a new screen.

        .include "wrapper.inc"

        __wrapper call_scroll_step
        .importzp camera_x, camera_page, left_layout, right_layout, waiting_layout
        __give scroll_pos, camera_x
        __give nametable, camera_page
        __give_word ptr_previous, left_layout
        __give_word ptr_active, right_layout
        __give_word ptr_next, waiting_layout
        __call scroll_step
        __take scroll_pos, camera_x
        __take nametable, camera_page
        __take_word ptr_previous, left_layout
        __take_word ptr_active, right_layout
        __end_wrapper

        .include "scroll-step/solution.s"
