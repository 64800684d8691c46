    lda #200
    clc
    adc #100
