; Takes price from coins and sets the carry. With too few
; coins, it only clears the carry.

        .segment "ZEROPAGE"
coins:  .res 1
price:  .res 1

        .segment "CODE"
spend_coins:
        lda coins
        sec
        sbc price       ; its carry is also our answer
        bcc done        ; it borrowed: forget the result
        sta coins
done:   rts
