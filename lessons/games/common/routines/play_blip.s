; Plays a short note, with the period in A.

        .include "wrapper.inc"

        __wrapper call_play_blip
        __call play_blip
        __end_wrapper

        .include "play-blip/solution.s"
