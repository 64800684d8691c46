        .include "rand16/solution.s"
        .segment "CODE"
start:
        lda #<$0066
        sta seed
        lda #>$0066
        sta seed+1
        jsr rand16
        rts
