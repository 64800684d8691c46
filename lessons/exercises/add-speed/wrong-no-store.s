; Fails fits: the sum stays in A.

        .segment "ZEROPAGE"
position: .res 1
speed:    .res 1

        .segment "CODE"
add_speed:
        lda position
        clc
        adc speed
        rts
