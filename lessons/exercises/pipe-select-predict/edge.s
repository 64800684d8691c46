        lda #100        ; scroll_pos
        clc
        adc #91         ; bird_x
        .repeat 6
        lsr a
        .endrepeat
        asl a
        tay
