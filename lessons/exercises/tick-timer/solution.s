; Takes 1 from timer, unless it is already 0.

        .segment "ZEROPAGE"
timer:  .res 1

        .segment "CODE"
tick_timer:
        lda timer       ; we want only the Z flag
        beq done
        dec timer
done:   rts
