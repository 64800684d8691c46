; Compares with high + 1, which wraps to 0 when high is
; 255.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1
limit:  .res 1

        .segment "CODE"
in_range:
        ldx high
        inx
        stx limit
        cmp low
        bcc no
        cmp limit
        bcs no
        sec
        rts
no:     clc
        rts
