; Takes first and second. Gives the distance between them
; in A. Keeps X and Y.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
.proc abs_diff
        ; Your code goes here.

        rts
.endproc
