; A mistake: this program talks to the PPU before it has warmed up.

        .include "nes.inc"

        .segment "HEADER"
        .byte "NES", $1A, 2, 1
        .res 10, 0

        .segment "VECTORS"
        .word ignore, reset, ignore

        .segment "CODE"
reset:  lda #>PALETTE_RAM
        sta PPUADDR
        lda #<PALETTE_RAM
        sta PPUADDR
        lda #$21                ; sky blue
        sta PPUDATA
        lda #0
        sta PPUCTRL
        sta PPUSCROLL
        sta PPUSCROLL
        lda #MASK_BACKGROUND
        sta PPUMASK             ; start drawing
@forever:
        jmp @forever

ignore: rti
