; Fails too-big: nothing looks at the carry.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
add_sat:
        clc
        adc amount
        rts
