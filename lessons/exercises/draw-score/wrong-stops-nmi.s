; Fails nmi: a 0 in PPUCTRL switches off the NMI that calls this routine.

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
        adc #'0'        ; from a digit to its tile
        sta PPUDATA
        inx
        cpx #3
        bne next
        lda #0          ; PPUADDR has moved the picture
        sta PPUSCROLL
        sta PPUSCROLL
        sta PPUCTRL
        rts
.endproc
