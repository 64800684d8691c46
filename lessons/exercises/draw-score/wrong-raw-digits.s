; Fails digits: a digit is not its own tile.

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
        sta PPUDATA
        inx
        cpx #3
        bne next
        lda #0
        sta PPUSCROLL
        sta PPUSCROLL
        rts
.endproc
