; Fails body: the head moves before the body has copied it.

        .segment "ZEROPAGE"
head:   .res 1
body:   .res 1
tail:   .res 1

        .segment "CODE"
follow_leader:
        sta head
        ldy body
        sty tail
        ldx head
        stx body
        rts
