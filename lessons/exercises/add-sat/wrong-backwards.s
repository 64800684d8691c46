; Fails at-the-top: the branch keeps the sums that wrapped.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
add_sat:
        clc
        adc amount
        bcs done
        lda #255
done:   rts
