; Copies score into best if it is greater.

        .segment "ZEROPAGE"
score:  .res 1
best:   .res 1

        .segment "CODE"
keep_best:
        lda score
        cmp best
        bcc done        ; less: the record stands
        sta best        ; on a tie, this changes nothing
done:   rts
