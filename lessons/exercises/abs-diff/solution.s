; Leaves in A the distance between first and second. Keeps X and Y.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
.proc abs_diff
        lda first
        sec
        sbc second
        bcs done
        lda second              ; that borrowed, so second is the larger
        sec
        sbc first
done:   rts
.endproc
