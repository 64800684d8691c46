; Fails present: $08 and $04 are the signatures as ROR would collect them.

        .include "nes.inc"

        .segment "ZEROPAGE"
pads:       .res 4
four_score: .res 1
signatures: .res 2

.macro read_pair pair
        .local next
        ldx #8
next:   lda JOYPAD1
        lsr a
        rol pair
        lda JOYPAD2
        lsr a
        rol pair+1
        dex
        bne next
.endmacro

        .segment "CODE"
.proc read_four
        lda #1
        sta JOYPAD1
        lda #0
        sta JOYPAD1
        read_pair pads
        read_pair pads+2
        read_pair signatures

        lda signatures
        cmp #$08
        bne absent
        lda signatures+1
        cmp #$04
        bne absent
        lda #1
        sta four_score
        rts

absent: lda #0
        sta four_score
        sta pads+2
        sta pads+3
        rts
.endproc
