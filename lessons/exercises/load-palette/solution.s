; Copies the 32 colours at palette_ptr to the PPU.
; Rendering must be off.

        .include "nes.inc"

        .segment "ZEROPAGE"
palette_ptr: .res 2

        .segment "CODE"
.proc load_palette
        bit PPUSTATUS   ; reset the latch
        lda #>PALETTE_RAM
        sta PPUADDR     ; high byte first
        lda #<PALETTE_RAM
        sta PPUADDR
        ldy #0
next:   lda (palette_ptr),y
        sta PPUDATA     ; the address steps on
        iny
        cpy #32
        bne next
        rts
.endproc
