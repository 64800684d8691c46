; Fails ends: the copy is made before the first shift, which gives nine times.

        .segment "ZEROPAGE"
twice:  .res 1

        .segment "CODE"
times10:
        sta twice
        asl a
        asl a
        asl a
        clc
        adc twice
        rts
