.macro reserve count
        .res count
.endmacro

.macro next_sprite
        inx
        inx
        inx
        inx
.endmacro

        .segment "ZEROPAGE"
score:   .res 3
pattern: .res 1

        .segment "BSS"
oam:    reserve 64

        .segment "CODE"
hide:   lda #$FF
        ldx #0
:       sta oam,x
        next_sprite
        cpx #64
        bne :-
        rts

largest:
        ldx #39
        lda #0
:       cmp oam,x
        bcs :+
        lda oam,x
:       dex
        bpl :--
        rts

;@in score = 0..9
;@in pattern = 0..9
add_digit:
        ldx #0
        lda pattern
        clc
:       adc score,x
        cmp #10
        bcc :+
        sbc #10
:       sta score,x
        php
        inx
        cpx #3
        beq :+
        lda #0
        plp
        jmp :--
:       plp
        rts
