; Takes N to mean "less".

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        cmp low
        bmi no
        cmp high
        beq yes
        bcs no
yes:    sec
        rts
no:     clc
        rts
