        .include "to-decimal/solution.s"
        .segment "CODE"
start:
        lda #202
        jsr to_decimal
        rts
