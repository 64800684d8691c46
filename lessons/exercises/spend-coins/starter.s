; Takes price from coins and sets the carry. With too few
; coins, it only clears the carry.

        .segment "ZEROPAGE"
coins:  .res 1
price:  .res 1

        .segment "CODE"
spend_coins:
        sbc price
        sta coins
        lda coins
        bcc done
        sec
done:   rts
