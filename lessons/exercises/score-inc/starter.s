; Add 1 to a score of three digits, and stop at 999.

        .segment "ZEROPAGE"
score:  .res 3

        .segment "CODE"
.proc score_inc
        ; The ones are at score+2.
        rts
.endproc
