        lda #<-5
        cmp #$80
        ror a
        clc
        adc #100
