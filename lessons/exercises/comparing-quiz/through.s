        lda #30
        cmp #30
        bcc less
        ldx #1
less:   ldx #2
