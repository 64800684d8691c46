        lda #40
        clc
        adc #$FB
