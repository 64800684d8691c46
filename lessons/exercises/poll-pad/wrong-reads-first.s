; Fails new-press: the old buttons are gone before they are saved.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1
pressed:  .res 1

        .include "pad.inc"

        .segment "CODE"
.proc poll_pad
        jsr read_pad
        lda buttons
        sta previous
        lda previous
        eor #$FF
        and buttons
        sta pressed
        rts
.endproc
