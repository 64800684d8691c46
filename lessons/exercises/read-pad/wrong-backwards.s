; Fails each-button: ROR puts the first button in bit 0.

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
        lsr a
        ror buttons
        dex
        bne next
        rts
.endproc
