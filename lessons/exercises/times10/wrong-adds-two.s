; Fails between: this adds the number 2, not twice the input.

        .segment "ZEROPAGE"
twice:  .res 1

        .segment "CODE"
times10:
        asl a
        asl a
        asl a
        clc
        adc #2
        rts
