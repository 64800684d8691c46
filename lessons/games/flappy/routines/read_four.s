; Reads every pad.

        .include "wrapper.inc"

        __wrapper call_read_four
        .import pads_held
        .importzp has_adapter
        __call read_four
        __take four_score, has_adapter
        ldy #0
        __take_bytes pads, pads_held, 4
        __end_wrapper

        .include "read-four/solution.s"
