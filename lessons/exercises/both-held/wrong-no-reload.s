; Fails plain: the first AND has already thrown B away.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
both_held:
        lda buttons
        and #BUTTON_A
        beq no
        and #BUTTON_B
        beq no
        sec
        rts
no:     clc
        rts
