; Steps seed to the next of 255 scrambled values, and
; leaves it in A too. Keeps X and Y.

        .segment "ZEROPAGE"
seed:   .res 1

        .segment "CODE"
.proc rand8
        lda seed
        bne shift
        lda #1          ; 0 would stay 0 for ever
shift:  asl a
        bcc store       ; a 0 fell out
        eor #$1D
store:  sta seed
        rts
.endproc
