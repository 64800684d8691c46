; Reads the first pad into buttons, with A in bit 7 and
; Right in bit 0.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc read_pad
        lda #1
        sta JOYPAD1     ; the pad follows its buttons...
        lda #0
        sta JOYPAD1     ; ...and now freezes them
        ldx #8
next:   lda JOYPAD1
        lsr a           ; only bit 0 is the button
        rol buttons     ; 8 shifts push out the old bits
        dex
        bne next
        rts
.endproc
