; Fails far-apart: N is only bit 7 of the difference.

        .segment "ZEROPAGE"
score:  .res 1
best:   .res 1

        .segment "CODE"
keep_best:
        lda score
        cmp best
        bmi done
        sta best
done:   rts
