; Fails remembers: was_beside is never brought up to date.

        .segment "ZEROPAGE"
beside:     .res 1
was_beside: .res 1
alive:      .res 1

        .segment "CODE"
.proc pipes_passed
        lda beside
        eor #%11111111
        and was_beside
        and alive
        rts
.endproc
