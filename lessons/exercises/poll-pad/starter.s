; These are the right lines, in the wrong order.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1
pressed:  .res 1

        .include "pad.inc" ; read_pad

        .segment "CODE"
.proc poll_pad
        jsr read_pad
        and buttons
        sta previous
        lda previous
        sta pressed
        lda buttons
        eor #$FF
        rts
.endproc
