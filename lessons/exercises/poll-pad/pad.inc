; Supplies read_pad, which fills buttons and changes A.

        .include "nes.inc"

        .segment "CODE"
.proc read_pad
        lda #1
        sta JOYPAD1
        sta buttons     ; falls out after 8 shifts
        lsr a
        sta JOYPAD1
next:   lda JOYPAD1
        lsr a
        rol buttons
        bcc next
        rts
.endproc
