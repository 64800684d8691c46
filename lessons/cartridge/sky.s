; The smallest whole program: it starts the console, and
; paints the screen blue.

        .include "nes.inc"

        .segment "HEADER"
; In the segment HEADER.
header: .byte "NES", $1A
        .byte 2         ; 2 blocks of 16 KiB of program
        .byte 1         ; 1 block of 8 KiB of tiles
        .res 10, 0      ; ten bytes of 0

        .segment "VECTORS"
; In the segment VECTORS.
vectors:
        .word ignore    ; NMI
        .word reset
        .word ignore    ; IRQ

        .segment "CODE"
reset:  sei
        cld
        lda #0
        sta PPUCTRL     ; no NMI
        sta PPUMASK     ; no drawing
        sta DMC_FREQ    ; no IRQs from sound samples
        lda #$40
        sta APUFRAME    ; nor from the sound timer

set_stack:
        ldx #$FF
        txs             ; an empty stack, from $01FF

clear_ram:
        lda #0
        ldx #0
@next:  sta $0000,x
        sta $0100,x
        sta $0200,x
        sta $0300,x
        sta $0400,x
        sta $0500,x
        sta $0600,x
        sta $0700,x
        inx
        bne @next

warm_up:
        bit PPUSTATUS   ; clear the bit
@first: bit PPUSTATUS
        bpl @first
@second:
        bit PPUSTATUS
        bpl @second

main:   lda #>PALETTE_RAM
        sta PPUADDR
        lda #<PALETTE_RAM
        sta PPUADDR
        lda #$21        ; sky blue
        sta PPUDATA
        lda #0
        sta PPUCTRL
        sta PPUSCROLL
        sta PPUSCROLL
        lda #MASK_BACKGROUND
        sta PPUMASK     ; start drawing
@forever:
        jmp @forever

ignore: rti
