; Returns the distance between A and Y.

        .include "wrapper.inc"

        __wrapper call_abs_diff
        __give first, wrapper_a
        __give second, wrapper_y
        __call abs_diff
        __end_wrapper

        .include "abs-diff/solution.s"
