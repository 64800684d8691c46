; Fails second-larger: the second subtraction starts with the carry clear.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
.proc abs_diff
        lda first
        sec
        sbc second
        bcs done
        lda second
        sbc first
done:   rts
.endproc
