; Sets the carry if the A and B buttons are both held, and
; clears it if not.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
both_held:
        lda buttons
        and #BUTTON_A | BUTTON_B  ; forget the other six
        cmp #BUTTON_A | BUTTON_B  ; did both come through?
        bne no
        sec
        rts
no:     clc
        rts
