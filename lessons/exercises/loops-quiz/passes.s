        ldy #0
        ldx #4
again:  iny
        dex
        bpl again
