; Fails scroll: the address is still where the scroll should be.

        .include "nes.inc"

PLACE = $2000 + 32 * 2 + 8

        .segment "ZEROPAGE"
score:  .res 3

        .segment "CODE"
.proc draw_score
        bit PPUSTATUS
        lda #>PLACE
        sta PPUADDR
        lda #<PLACE
        sta PPUADDR
        ldx #0
next:   lda score,x
        clc
        adc #'0'
        sta PPUDATA
        inx
        cpx #3
        bne next
        rts
.endproc
