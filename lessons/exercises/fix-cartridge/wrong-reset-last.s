; Fails vectors: the reset vector is the second, not the third.

        .include "nes.inc"

        .segment "CODE"
on_reset:
        sei
        bit PPUSTATUS
@first: bit PPUSTATUS
        bpl @first
@second:
        bit PPUSTATUS
        bpl @second
        lda #>PALETTE_RAM
        sta PPUADDR
        lda #<PALETTE_RAM
        sta PPUADDR
        lda #$27        ; orange
        sta PPUDATA
        lda #0
        sta PPUCTRL
        sta PPUSCROLL
        sta PPUSCROLL
        lda #MASK_BACKGROUND
        sta PPUMASK
@forever:
        jmp @forever

on_nmi: rti
on_irq: rti

        .segment "HEADER"
        .byte "NES", $1A, 2, 1
        .res 10, 0

        .segment "VECTORS"
        .word on_nmi, on_irq, on_reset
