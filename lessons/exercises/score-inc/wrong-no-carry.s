; Fails tens: the ones go on to 10.

        .segment "ZEROPAGE"
score:  .res 3

        .segment "CODE"
.proc score_inc
        inc score+2
        rts
.endproc
