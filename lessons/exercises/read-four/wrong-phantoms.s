; Fails absent: pads 3 and 4 keep the ones that an ordinary pad sends.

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
        cmp #$10
        bne absent
        lda signatures+1
        cmp #$20
        bne absent
        lda #1
        sta four_score
        rts

absent: lda #0
        sta four_score
        rts
.endproc
