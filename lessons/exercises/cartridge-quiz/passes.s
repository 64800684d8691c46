        lda #9
        ldx #0
next:   sta $0300,x
        inx
        bne next
