; Fails too-few: the wrapped result is stored before the branch can skip it.

        .segment "ZEROPAGE"
coins:  .res 1
price:  .res 1

        .segment "CODE"
spend_coins:
        lda coins
        sec
        sbc price
        sta coins
        bcc done
done:   rts
