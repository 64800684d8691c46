; Reads four pads through a Four Score, or two without
; one.

        .include "nes.inc"

        .segment "ZEROPAGE"
pads:       .res 4
four_score: .res 1  ; 1 if the adapter is there, 0 if not
signatures: .res 2

; Reads the next eight bits of each port into two bytes
; that lie side by side.
.macro read_pair pair
        .local next
        ldx #8
next:   lda JOYPAD1
        lsr a
        rol pair
        lda JOYPAD2
        lsr a
        rol pair+1
        dex
        bne next
.endmacro

        .segment "CODE"
.proc read_four
        lda #1
        sta JOYPAD1     ; one strobe reaches both ports
        lda #0
        sta JOYPAD1
        read_pair pads
        read_pair pads+2
        read_pair signatures

        lda signatures
        cmp #$10
        bne absent
        lda signatures+1
        cmp #$20
        bne absent
        lda #1
        sta four_score
        rts

        ; an ordinary pad sends ones after its eight
        ; buttons
absent: lda #0
        sta four_score
        sta pads+2
        sta pads+3
        rts
.endproc
