; Fails below-zero: after SBC it is a clear carry that means a wrap.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
sub_floor:
        sec
        sbc amount
        bcc done
        lda #0
done:   rts
