; Fails tail: the body moves before the tail has copied it.

        .segment "ZEROPAGE"
head:   .res 1
body:   .res 1
tail:   .res 1

        .segment "CODE"
follow_leader:
        ldx head
        stx body
        ldy body
        sty tail
        sta head
        rts
