        lda #1
        pha
        lda #2
        pha
        lda #3
        pha
        pla
        pla
