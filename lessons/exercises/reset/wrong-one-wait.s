; Fails waits: the first vertical blank comes before the PPU is ready.

        .include "nes.inc"

        .segment "CODE"
; Makes the console ready, and goes on to main.
.proc reset
        sei
        cld
        ldx #$FF
        txs
        bit PPUSTATUS
first:  bit PPUSTATUS
        bpl first
        jmp main
.endproc

ignore: rti

; Paints the screen pink.
.proc main
        lda #>PALETTE_RAM
        sta PPUADDR
        lda #<PALETTE_RAM
        sta PPUADDR
        lda #$24
        sta PPUDATA
        lda #0
        sta PPUCTRL
        sta PPUSCROLL
        sta PPUSCROLL
        lda #MASK_BACKGROUND
        sta PPUMASK
forever:
        jmp forever
.endproc

        .segment "HEADER"
        .byte "NES", $1A, 2, 1
        .res 10, 0

        .segment "VECTORS"
        .word ignore, reset, ignore
