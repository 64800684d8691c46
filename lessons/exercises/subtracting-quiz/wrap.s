        lda #4
        sec
        sbc #10
