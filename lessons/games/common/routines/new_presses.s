; Returns the buttons that player X has just pressed.

        .include "wrapper.inc"

        __wrapper call_new_presses
        .import pads_held, pads_before
        __give buttons, {pads_held,x}
        __give previous, {pads_before,x}
        __call new_presses
        __end_wrapper

        .include "new-presses/solution.s"
