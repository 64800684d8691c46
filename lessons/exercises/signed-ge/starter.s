; Set the carry if A >= limit, taking both as signed.

        .segment "ZEROPAGE"
limit:   .res 1
shifted: .res 1

        .segment "CODE"
.proc signed_ge
        ; Flip bit 7 of both, and compare.
        rts
.endproc
