; Adds Y to A, and stops at 255.

        .include "wrapper.inc"

        __wrapper call_add_sat
        __give amount, wrapper_y
        __call add_sat
        __end_wrapper

        .include "add-sat/solution.s"
