; Reads the first pad.

        .include "wrapper.inc"

        __wrapper call_read_pad
        .import pads_held
        __call read_pad
        __take buttons, pads_held
        __end_wrapper

        .include "read-pad/solution.s"
