; Fails rests: BNE skips every value but 0.

        .segment "ZEROPAGE"
timer:  .res 1

        .segment "CODE"
tick_timer:
        lda timer
        bne done
        dec timer
done:   rts
