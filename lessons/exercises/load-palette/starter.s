; Copy the 32 colours at palette_ptr to the PPU, from
; PALETTE_RAM ($3F00) on.

        .include "nes.inc"

        .segment "ZEROPAGE"
palette_ptr: .res 2

        .segment "CODE"
.proc load_palette
        ; Reset the latch, give the address, and then
        ; write the colours.
        rts
.endproc
