; Takes the birds that were hit in A, and updates flying and champions.

        .include "wrapper.inc"

        __wrapper call_round_step
        .importzp playing, flying, champions
        __give joined, playing
        __give alive, flying
        __give hits, wrapper_a
        __call round_step
        __take alive, flying
        __take winners, champions
        __end_wrapper

        .include "round-step/solution.s"
