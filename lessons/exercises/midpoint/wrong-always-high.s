; Fails small-sum: bit 7 is set even when the sum fitted.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
midpoint:
        lda first
        clc
        adc second
        lsr a
        ora #%10000000
        rts
