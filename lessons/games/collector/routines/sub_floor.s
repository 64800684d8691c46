; Takes Y from A, and stops at 0.

        .include "wrapper.inc"

        __wrapper call_sub_floor
        __give amount, wrapper_y
        __call sub_floor
        __end_wrapper

        .include "sub-floor/solution.s"
