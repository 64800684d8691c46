        lda #200
        clc
        adc #60
