        .segment "CODE"
        lda #0
        ldx #2
next:   clc
        adc prices,x
        dex
        bne next
        rts

        .segment "RODATA"
prices: .byte 5, 15, 40
