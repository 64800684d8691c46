        .include "multiply/solution.s"
        .segment "CODE"
start:
        lda #2
        sta times
        lda #13
        sta factor
        jsr multiply
        rts
