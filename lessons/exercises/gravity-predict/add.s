        lda #50
        clc
        adc #$FE
