; Fails all-colours: the loop stops before the last colour.

        .include "nes.inc"

        .segment "ZEROPAGE"
palette_ptr: .res 2

        .segment "CODE"
.proc load_palette
        bit PPUSTATUS
        lda #>PALETTE_RAM
        sta PPUADDR
        lda #<PALETTE_RAM
        sta PPUADDR
        ldy #0
next:   lda (palette_ptr),y
        sta PPUDATA
        iny
        cpy #31
        bne next
        rts
.endproc
