; Fails first-colours: PPUADDR takes the high byte first.

        .include "nes.inc"

        .segment "ZEROPAGE"
palette_ptr: .res 2

        .segment "CODE"
.proc load_palette
        bit PPUSTATUS
        lda #$00
        sta PPUADDR
        lda #$3F
        sta PPUADDR
        ldy #0
next:   lda (palette_ptr),y
        sta PPUDATA
        iny
        cpy #32
        bne next
        rts
.endproc
