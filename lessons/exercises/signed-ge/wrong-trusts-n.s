; Fails far-apart: the difference does not fit in a signed byte.

        .segment "ZEROPAGE"
limit:   .res 1
shifted: .res 1

        .segment "CODE"
.proc signed_ge
        cmp limit
        bmi less
        sec
        rts
less:   clc
        rts
.endproc
