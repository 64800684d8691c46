; Fails half-written: it trusts the latch.

        .include "nes.inc"

        .segment "ZEROPAGE"
palette_ptr: .res 2

        .segment "CODE"
.proc load_palette
        lda #>PALETTE_RAM
        sta PPUADDR
        lda #<PALETTE_RAM
        sta PPUADDR
        ldy #0
next:   lda (palette_ptr),y
        sta PPUDATA
        iny
        cpy #32
        bne next
        rts
.endproc
