        lda #23
        lsr a
        lsr a
        asl a
        asl a
