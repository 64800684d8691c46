        .include "to-decimal/solution.s"
        .segment "CODE"
start:
        lda #11
        jsr to_decimal
        rts
