        lda #50
        clc
        sbc #20
