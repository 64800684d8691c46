; Takes amount from A, and stops at 0.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
sub_floor:
        ; The first number is already in A. Leave the
        ; answer there too.

        rts
