; Take the birds that were hit out of the round, and name
; the winners if it is over.
; Each variable is a mask, with bit 0 for the first
; player. Keep X and Y.

        .segment "ZEROPAGE"
joined:  .res 1
alive:   .res 1
hits:    .res 1
winners: .res 1         ; 0 while the round goes on

        .segment "CODE"
.proc round_step
        ; Your code goes here.
        rts
.endproc
