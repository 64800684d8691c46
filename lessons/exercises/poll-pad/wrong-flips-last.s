; Fails no-press: it flips the result, and not the old buttons.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1
pressed:  .res 1

        .include "pad.inc"

        .segment "CODE"
.proc poll_pad
        lda buttons
        sta previous
        jsr read_pad
        lda previous
        and buttons
        eor #$FF
        sta pressed
        rts
.endproc
