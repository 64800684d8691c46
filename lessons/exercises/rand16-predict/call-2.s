        .include "rand16/solution.s"
        .segment "CODE"
start:
        lda #<$8600
        sta seed
        lda #>$8600
        sta seed+1
        jsr rand16
        rts
