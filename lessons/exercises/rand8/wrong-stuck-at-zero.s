; Fails zero: 0 shifts to 0 for ever.

        .segment "ZEROPAGE"
seed:   .res 1

        .segment "CODE"
.proc rand8
        lda seed
shift:  asl a
        bcc store
        eor #$1D
store:  sta seed
        rts
.endproc
