        lda #70
        asl a
        asl a
