; This should step seed on. It keeps getting stuck.

        .segment "ZEROPAGE"
seed:   .res 1

        .segment "CODE"
.proc rand8
        lda seed
        asl a
        bcc done
        eor #$1D
        sta seed
done:   rts
.endproc
