; Leaves in A the number halfway between first and second,
; rounded down.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
midpoint:
        lda first
        clc
        adc second      ; nine bits: the carry, then A
        ror a           ; halve all nine
        rts
