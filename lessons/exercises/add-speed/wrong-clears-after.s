; Fails carry: the second CLC wipes out the news of a wrap.

        .segment "ZEROPAGE"
position: .res 1
speed:    .res 1

        .segment "CODE"
add_speed:
        lda position
        clc
        adc speed
        sta position
        clc
        rts
