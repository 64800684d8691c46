; Fails first-sum-fits: the first add now takes in the caller's carry.

        .segment "ZEROPAGE"
red:    .res 1
green:  .res 1
blue:   .res 1
total:  .res 1

        .segment "CODE"
total_coins:
        lda red
        adc green
        clc
        adc blue
        sta total
        rts
