; Fails with-others: the compare sees the other buttons too.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
both_held:
        lda buttons
        cmp #BUTTON_A | BUTTON_B
        bne no
        sec
        rts
no:     clc
        rts
