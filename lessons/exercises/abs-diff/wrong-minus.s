; Fails far-apart: N is only bit 7 of the difference.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
.proc abs_diff
        lda first
        sec
        sbc second
        bpl done
        lda second
        sec
        sbc first
done:   rts
.endproc
