; Fails diagonal: the first AND has wiped the horizontal bits.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc pick_speed
        lda buttons
        and #BUTTON_UP | BUTTON_DOWN
        beq straight
        and #BUTTON_LEFT | BUTTON_RIGHT
        beq straight
        lda #1
        rts
straight:
        lda #2
        rts
.endproc
