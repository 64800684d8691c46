; Sets the carry if low <= A <= high, and clears it if
; not.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        ; The number to test is already in A.

        rts
