; Fails fits: ADC adds whatever carry the caller left.

        .segment "ZEROPAGE"
position: .res 1
speed:    .res 1

        .segment "CODE"
add_speed:
        lda position
        adc speed
        sta position
        rts
