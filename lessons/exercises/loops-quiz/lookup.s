        .segment "CODE"
        ldy #2
        lda prices,y
        rts

        .segment "RODATA"
prices: .byte 5, 15, 40, 90
