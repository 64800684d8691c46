; Fails mixed-signs: CMP takes a negative byte for a large one.

        .segment "ZEROPAGE"
limit:   .res 1
shifted: .res 1

        .segment "CODE"
.proc signed_ge
        cmp limit
        rts
.endproc
