; Adds the byte amount to the word total.

        .segment "ZEROPAGE"
total:  .res 2          ; low byte, then high byte
amount: .res 1

        .segment "CODE"
.proc add16
        ; Your code goes here.

        rts
.endproc
