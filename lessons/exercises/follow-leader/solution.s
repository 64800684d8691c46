; Moves a snake along by one place. The head's new
; position is in A.

        .segment "ZEROPAGE"
head:   .res 1
body:   .res 1
tail:   .res 1

        .segment "CODE"
follow_leader:
        ldy body  ; back to front: copy each value
        sty tail  ; before it is written over
        ldx head
        stx body
        sta head  ; A has waited, untouched, all this time
        rts
