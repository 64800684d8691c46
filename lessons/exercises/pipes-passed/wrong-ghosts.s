; Fails dead: fallen birds go on scoring.

        .segment "ZEROPAGE"
beside:     .res 1
was_beside: .res 1
alive:      .res 1

        .segment "CODE"
.proc pipes_passed
        lda beside
        eor #%11111111
        and was_beside
        pha
        lda beside
        sta was_beside
        pla
        rts
.endproc
