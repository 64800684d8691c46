; Leave in A the living birds that have just come out from
; between two pipes. Keep X and Y.
; Each variable is a mask, with bit 0 for the first
; player.

        .segment "ZEROPAGE"
beside:     .res 1
was_beside: .res 1
alive:      .res 1

        .segment "CODE"
.proc pipes_passed
        ; Your code goes here.
        rts
.endproc
