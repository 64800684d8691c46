; Sets the carry if low <= A <= high, and clears it if
; not.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        cmp low
        bcc outside     ; A < low
        cmp high
        beq inside
        bcs outside     ; not less and not equal: A > high
inside: sec
        rts
outside:
        clc
        rts
