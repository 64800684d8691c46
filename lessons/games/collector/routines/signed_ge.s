; Sets the carry if A >= Y, taking both as signed.

        .include "wrapper.inc"

        __wrapper call_signed_ge
        __give limit, wrapper_y
        __call signed_ge
        __end_wrapper

        .include "signed-ge/solution.s"
