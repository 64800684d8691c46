; Read four pads through a Four Score, or two without one.

        .include "nes.inc"

        .segment "ZEROPAGE"
pads:       .res 4
four_score: .res 1  ; 1 if the adapter is there, 0 if not
signatures: .res 2

        .segment "CODE"
.proc read_four
        lda #1
        sta JOYPAD1     ; one strobe reaches both ports
        lda #0
        sta JOYPAD1

        ldx #8
next:   lda JOYPAD1
        lsr a
        rol pads+0
        lda JOYPAD2
        lsr a
        rol pads+1
        dex
        bne next

        ; Read pads 3 and 4.

        ; Read the two signatures.

        ; Set four_score. Without the adapter, clear pads
        ; 3 and 4.
        rts
.endproc
