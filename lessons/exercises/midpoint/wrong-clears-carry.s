; Fails large-sum: CLC throws the ninth bit away.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
midpoint:
        lda first
        clc
        adc second
        clc
        ror a
        rts
