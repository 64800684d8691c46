; Fails feedback: ORA sets bits where EOR flips them.

        .segment "ZEROPAGE"
seed:   .res 1

        .segment "CODE"
.proc rand8
        lda seed
        bne shift
        lda #1
shift:  asl a
        bcc store
        ora #$1D
store:  sta seed
        rts
.endproc
