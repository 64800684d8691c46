; Fails eight-reads: BPL goes round once more when X is 0.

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
        rol buttons
        dex
        bpl next
        rts
.endproc
