; Takes a phase in A, and returns a height from 0 to 8.

        .include "wrapper.inc"

        __wrapper call_bob
        __give phase, wrapper_a
        __call bob
        __end_wrapper

        .include "bob/solution.s"
