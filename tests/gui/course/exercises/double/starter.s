    .segment "ZEROPAGE"
amount: .res 1

    .segment "CODE"
double:
    rts
