        lda #10
        asl a
        asl a
        ora #3
        tax
