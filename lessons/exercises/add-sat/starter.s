; Adds amount to A, and stops at 255.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
add_sat:
        ; The first number is already in A. Leave the
        ; answer there too.

        rts
