; Multiplies A, which is from 0 to 25, by 10.

        .segment "ZEROPAGE"
twice:  .res 1

        .segment "CODE"
times10:
        asl a           ; times 2
        sta twice
        asl a           ; times 4
        asl a           ; times 8
        clc
        adc twice       ; times 8, plus times 2
        rts
