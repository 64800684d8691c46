; Takes a number in A and another in Y. Gives the distance between them in A. Keeps X.

        .pushseg
        .segment "ZEROPAGE"
gap_other: .res 1

        .segment "CODE"
.proc gap
        sty gap_other
        tay
        sec
        sbc gap_other
        bcs done
        lda gap_other
        sty gap_other
        sec
        sbc gap_other
done:   rts
.endproc
        .popseg
