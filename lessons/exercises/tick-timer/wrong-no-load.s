; Fails ticks: with no load, Z is whatever the caller left.

        .segment "ZEROPAGE"
timer:  .res 1

        .segment "CODE"
tick_timer:
        beq done
        dec timer
done:   rts
