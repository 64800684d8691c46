        ldx #7
        lda #250
        clc
        adc #5
        bcc skip
        inx
skip:   inx
