; A whole program that paints the screen orange.

        .segment "HEADER"
        .byte "NES", $1A
        .byte 2         ; 2 blocks of 16 KiB
        .byte 1         ; 1 block of 8 KiB
        .res 10, 0

        .segment "VECTORS"
        .word on_nmi    ; $FFFA
        .word on_reset  ; $FFFC
        .word on_irq    ; $FFFE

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
