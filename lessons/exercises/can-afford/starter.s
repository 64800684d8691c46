; Sets the carry if coins is at least price, and clears it
; if not.

        .segment "ZEROPAGE"
coins:  .res 1
price:  .res 1

        .segment "CODE"
can_afford:
        lda coins
        cmp price
        bmi too_few
        sec
        rts
too_few:
        clc
        rts
