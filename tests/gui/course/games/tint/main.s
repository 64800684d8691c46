; Fills the screen with one colour, and hums. The answer comes first, so an edit moves the rest.

    .include "double/solution.s"

    .segment "HEADER"
    .byte "NES", $1A, 2, 1

    .segment "ZEROPAGE"
presses: .res 1
held:    .res 1

    .segment "CODE"
reset:
    ldx #$FF
    txs
    lda #0
    sta presses
    sta held
    bit $2002
:   bit $2002
    bpl :-
:   bit $2002
    bpl :-
    lda #$01
    sta $4015
    lda #$BF
    sta $4000
    lda #$08
    sta $4001
    lda #$FD
    sta $4002
    lda #$00
    sta $4003
    lda #$80
    sta $2000
forever:
    jmp forever

nmi:
    lda #1
    sta $4016
    lda #0
    sta $4016
    lda $4016
    and #1
    cmp held
    sta held
    beq :+
    bcc :+
    inc presses
:   lda #17
    sta amount
    jsr double
    clc
    adc presses
    ldx #$3F
    ldy #0
    stx $2006
    sty $2006
    sta $2007
    sty $2006
    sty $2006
    rti

    .segment "VECTORS"
    .word nmi, reset, reset
