; Fails each-button: the upper bits of a read are not 0.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc read_pad
        lda #1
        sta JOYPAD1
        lda #0
        sta JOYPAD1
        ldx #8
next:   lda JOYPAD1
        cmp #1
        rol buttons
        dex
        bne next
        rts
.endproc
