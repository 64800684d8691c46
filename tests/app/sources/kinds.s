; Routines of several kinds, with no annotation.
        .include "ports.inc"
held = $20

        .zeropage
money:  .res 2
tens:   .res 1
ones:   .res 1
from:   .res 2
to:     .res 2
state:  .res 1

        .rodata
squares: .byte 0, 1, 4, 9, 16, 25, 36, 49

        .code
.proc pay
        clc
        adc money
        sta money
        bcc done
        inc money+1
done:   rts
.endproc

square: lda squares,x
        rts

read_held:
        ldx #1
        stx PAD
        stx held
        dex
        stx PAD
@bit:   lda PAD
        lsr a
        rol held
        bcc @bit
        rts

scramble:
        lda state
        asl a
        asl a
        sec
        adc state
        sta state
        rts

.proc copy
        ldy #7
next:   lda (from),y
        sta (to),y
        dey
        bpl next
        rts
.endproc

digits: jsr divide
        stx tens
        sta ones
        rts

; The quotient is in X, and the remainder in A.
divide: ldx #0
@again: cmp #10
        bcc @done
        sbc #10
        inx
        bne @again
@done:  rts

blank:  lda #0
        sta MASK
        rts

.proc choose
        lda tops,x
        pha
        lda bottoms,x
        pha
        rts
.endproc
tops:    .hibytes one - 1, two - 1
bottoms: .lobytes one - 1, two - 1
one:    lda #10
        rts
two:    lda #25
        rts
