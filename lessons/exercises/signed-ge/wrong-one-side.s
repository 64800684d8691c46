; Fails equal: only A is flipped.

        .segment "ZEROPAGE"
limit:   .res 1
shifted: .res 1

        .segment "CODE"
.proc signed_ge
        pha
        lda limit
        eor #$80
        sta shifted
        pla
        eor #$80
        cmp limit
        rts
.endproc
