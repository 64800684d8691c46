; A whole program: the backdrop goes round the colour wheel.
        .segment "HEADER"
        .byte "NES", $1A, 2, 1, 1, 0

        .segment "ZEROPAGE"
colour: .res 1

        .segment "CODE"
; Waits for the PPU, and then leaves all to the NMI.
reset:  sei
        ldx #$FF
        txs
        lda #1
        sta colour
:       bit $2002
        bpl :-
:       bit $2002
        bpl :-
        lda #$80
        sta $2000
forever:
        jmp forever

;> ![Twelve hues in a ring](wheel.svg)
;@in colour = 1..12
;@out colour = colour .mod 12 + 1
next_colour:
        ldx colour
        inx
        cpx #$0D
        bne :+
        ldx #1
:       stx colour
        rts

nmi:    jsr next_colour
        lda #$3F
        sta $2006
        lda #0
        sta $2006
        lda colour
        sta $2007
        lda #0
        sta $2006
        sta $2006
irq:    rti

        .segment "VECTORS"
        .word nmi, reset, irq
