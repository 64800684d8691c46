        .segment "ZEROPAGE"
factor:   .res 1
times:    .res 1
product:  .res 2
bits:     .res 1

        .segment "CODE"
.proc multiply
        ; Your code goes here.

        rts
.endproc
