; Fails exact: SBC starts with whatever carry the caller left.

        .segment "ZEROPAGE"
coins:  .res 1
price:  .res 1

        .segment "CODE"
spend_coins:
        lda coins
        sbc price
        bcc done
        sec
        sta coins
done:   rts
