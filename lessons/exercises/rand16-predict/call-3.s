        .include "rand16/solution.s"
        .segment "CODE"
start:
        lda #<$7FFD
        sta seed
        lda #>$7FFD
        sta seed+1
        jsr rand16
        rts
