        .include "multiply/solution.s"
        .segment "CODE"
start:
        lda #3
        sta times
        lda #13
        sta factor
        jsr multiply
        rts
