; Takes the birds that are beside a pipe in A, and returns those that have just passed one.

        .include "wrapper.inc"

        __wrapper call_pipes_passed
        .importzp flying, in_a_gap
        __give beside, wrapper_a
        __give was_beside, in_a_gap
        __give alive, flying
        __call pipes_passed
        __take was_beside, in_a_gap
        __end_wrapper

        .include "pipes-passed/solution.s"
