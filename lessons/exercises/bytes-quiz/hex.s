        lda #$2B
