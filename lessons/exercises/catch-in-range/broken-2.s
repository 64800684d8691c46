; Leaves out the high end.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        cmp low
        bcc no
        cmp high
        bcs no
        sec
        rts
no:     clc
        rts
