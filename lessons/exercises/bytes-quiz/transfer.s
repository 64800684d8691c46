        lda #5
        tax
        lda #8
        tay
        txa
