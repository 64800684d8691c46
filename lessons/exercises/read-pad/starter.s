; Read the first pad into buttons.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc read_pad
        ; Strobe the pad.
        ; Move eight bits into buttons.
        rts
.endproc
