; Leaves red + green + blue in total, wrapping past 255.

        .segment "ZEROPAGE"
red:    .res 1
green:  .res 1
blue:   .res 1
total:  .res 1

        .segment "CODE"
total_coins:
        lda red
        clc
        adc green  ; this may set the carry,
        clc  ; so the next sum needs a CLC of its own
        adc blue
        sta total
        rts
