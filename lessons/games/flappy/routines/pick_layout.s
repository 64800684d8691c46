; Sets waiting_layout to one of the eight listed at pointer, by the random number in A.

        .include "wrapper.inc"

        __wrapper call_pick_layout
        .importzp pointer, waiting_layout
        __give_word list_ptr, pointer
        __call pick_layout
        __take_word ptr_next, waiting_layout
        __end_wrapper

        .include "pick-layout/solution.s"
