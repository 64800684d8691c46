; Sets the carry if A is from argument to argument+1.

        .include "wrapper.inc"

        __wrapper call_in_range
        .importzp argument
        __give low, argument
        __give high, argument+1
        __call in_range
        __end_wrapper

        .include "in-range/solution.s"
