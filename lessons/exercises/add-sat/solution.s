; Adds amount to A, and stops at 255.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
add_sat:
        clc
        adc amount
        bcc done        ; no carry: the sum fits
        lda #255        ; it wrapped: give the most we can
done:   rts
