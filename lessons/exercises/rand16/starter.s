TAPS = $2D

        .segment "ZEROPAGE"
seed:     .res 2

        .segment "CODE"
.proc rand16
        ; Your code goes here.

        rts
.endproc
