; Takes 1 from timer, unless it is already 0.

        .segment "ZEROPAGE"
timer:  .res 1

        .segment "CODE"
tick_timer:
        ; Go to done if the timer is 0.

        dec timer
done:   rts
