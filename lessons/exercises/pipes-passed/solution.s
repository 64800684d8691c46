; Leaves in A the living birds that have just come out
; from between two pipes. Keeps X and Y.
; Each variable is a mask, with bit 0 for the first
; player.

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
        pha
        lda beside
        ; so that the next frame does not count them again
        sta was_beside
        pla
        rts
.endproc
