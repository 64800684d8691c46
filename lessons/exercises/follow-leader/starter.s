; Moves a snake along by one place. The head's new
; position is in A.

        .segment "ZEROPAGE"
head:   .res 1
body:   .res 1
tail:   .res 1

        .segment "CODE"
follow_leader:
        sta head
        ldx head
        stx body
        ldy body
        sty tail
        rts
