        .include "nes.inc"

        .segment "CODE"
; Makes the console ready, and goes on to main.
.proc reset
        sei             ; no IRQs
        cld
        lda #0
        sta PPUCTRL     ; no NMI
        sta PPUMASK     ; no drawing
        sta DMC_FREQ    ; no IRQs from the samples
        ldx #$40
        stx APUFRAME    ; nor from the sound timer

        ldx #$FF
        txs             ; an empty stack

        inx             ; X wraps to 0; A is still 0
clear:  sta $0000,x
        sta $0100,x
        sta $0200,x
        sta $0300,x
        sta $0400,x
        sta $0500,x
        sta $0600,x
        sta $0700,x
        inx
        bne clear

        bit PPUSTATUS   ; it may be set by chance
first:  bit PPUSTATUS
        bpl first
second: bit PPUSTATUS
        bpl second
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
