; Fails exact: this asks whether price is less than coins.

        .segment "ZEROPAGE"
coins:  .res 1
price:  .res 1

        .segment "CODE"
can_afford:
        lda price
        cmp coins
        bcc enough
        clc
        rts
enough: sec
        rts
