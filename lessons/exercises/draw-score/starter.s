; Draw the score's three digits. This runs in vblank.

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
        ; Write the tile for each digit.
        ; Put the picture back where it was.
        rts
.endproc
