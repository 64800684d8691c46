; Fails not-yet: EOR scores on the way in as well.

        .segment "ZEROPAGE"
beside:     .res 1
was_beside: .res 1
alive:      .res 1

        .segment "CODE"
.proc pipes_passed
        lda beside
        eor was_beside
        and alive
        pha
        lda beside
        sta was_beside
        pla
        rts
.endproc
