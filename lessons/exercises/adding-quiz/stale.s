        lda #255
        clc
        adc #1
        lda #10
        adc #10
