; Fails fits: ADC adds whatever carry the caller left.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
add_sat:
        adc amount
        bcc done
        lda #255
done:   rts
