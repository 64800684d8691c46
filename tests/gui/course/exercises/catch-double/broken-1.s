    .segment "ZEROPAGE"
amount: .res 1

    .segment "CODE"
double:
    lda amount
    asl a
    and #$7F
    rts
