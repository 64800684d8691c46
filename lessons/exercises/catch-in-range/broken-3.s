; Lets in the number just above the range.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        cmp low
        bcc no
        sec
        sbc high
        bcc yes
        cmp #2
        bcs no
yes:    sec
        rts
no:     clc
        rts
