; Fails no-record: BEQ skips only a tie, so a lower score is stored too.

        .segment "ZEROPAGE"
score:  .res 1
best:   .res 1

        .segment "CODE"
keep_best:
        lda score
        cmp best
        beq done
        sta best
done:   rts
