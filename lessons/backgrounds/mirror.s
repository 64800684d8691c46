; Shows a mistake: the seventeenth colour replaces the first.

        .include "demo.inc"

.proc main
        lda #>PALETTE_RAM
        sta PPUADDR
        ldx #0
        stx PPUADDR
next:   lda night,x
        sta PPUDATA
        inx
        cpx #32
        bne next
        caption 5, 14, "THE SKY SHOULD BE BLUE"
        lda #0
        jsr show_picture
forever:
        jmp forever
.endproc

nmi:    rti

; Four palettes for the background, then four for sprites.
night:  .byte $12, $01, $31, $30,  $12, $06, $16, $27
        .byte $12, $0A, $1A, $2A,  $12, $04, $14, $34
        .byte $0F, $07, $28, $30,  $0F, $01, $2C, $30
        .byte $0F, $06, $16, $36,  $0F, $0A, $2A, $30
