; The rest of the cartridge. It leaves RAM as junk, and the background blank.
; Tile 1 is a solid square, which is gold in the first sprite palette and red in the others.

        .include "nes.inc"

BACKDROP = $0F
GOLD     = $28

        .segment "HEADER"
        .byte "NES", $1A, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0

        .segment "VECTORS"
        .addr nmi, on_reset, on_irq

        .segment "CHARS"
        .res 16, $00
        .res 16, $FF

        .segment "CODE"
on_reset:
        sei
        ldx #$FF
        txs
        ldx #3
warm_up:
        bit PPUSTATUS
        bpl warm_up
        dex
        bne warm_up

        lda #>NAMETABLE_0
        sta PPUADDR
        stx PPUADDR
        ldy #4
        txa
blank:  sta PPUDATA
        inx
        bne blank
        dey
        bne blank

        lda #>PALETTE_RAM
        sta PPUADDR
        stx PPUADDR
paint:  lda colours,x
        sta PPUDATA
        inx
        cpx #32
        bne paint

        bit PPUSTATUS
settle: bit PPUSTATUS
        bpl settle
        sty PPUCTRL
        sty PPUSCROLL
        sty PPUSCROLL
        jmp fly_about

on_irq: rti

colours:
        .res 16, BACKDROP
        .byte BACKDROP, GOLD, GOLD, GOLD
        .repeat 3
        .byte BACKDROP, $16, $16, $16
        .endrepeat
