; Fails every-state: with no 1, the pad never takes a new snapshot.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc read_pad
        lda #0
        sta JOYPAD1
        ldx #8
next:   lda JOYPAD1
        lsr a
        rol buttons
        dex
        bne next
        rts
.endproc
