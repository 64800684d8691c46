; Fails opposites: two buttons are not always two axes.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc pick_speed
        lda buttons
        and #$0F
        tax
        lda speeds,x
        rts
speeds: .byte 2, 2, 2, 1, 2, 1, 1, 1
        .byte 2, 1, 1, 1, 1, 1, 1, 1
.endproc
