        .include "multiply/solution.s"
        .segment "CODE"
start:
        lda #5
        sta times
        lda #50
        sta factor
        jsr multiply
        rts
