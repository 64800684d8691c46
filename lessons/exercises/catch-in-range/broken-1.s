; Leaves out the low end.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        cmp low
        bcc no
        beq no
        cmp high
        beq yes
        bcs no
yes:    sec
        rts
no:     clc
        rts
