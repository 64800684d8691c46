; Adds speed to position. Sets the carry if the position
; wrapped, and clears it if not.

        .segment "ZEROPAGE"
position: .res 1
speed:    .res 1

        .segment "CODE"
add_speed:
        lda position
        clc  ; or ADC would add the caller's carry too
        adc speed
        sta position  ; a store keeps the sum's carry
        rts
