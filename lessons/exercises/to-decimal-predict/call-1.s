        .include "to-decimal/solution.s"
        .segment "CODE"
start:
        lda #7
        jsr to_decimal
        rts
