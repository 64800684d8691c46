        lda #$81
        asl a
        bcc done
        eor #$1D
done:   rts
