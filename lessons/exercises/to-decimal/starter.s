        .segment "ZEROPAGE"
hundreds: .res 1
tens:     .res 1
ones:     .res 1

        .segment "CODE"
.proc to_decimal
        ; Your code goes here.

        rts
.endproc
