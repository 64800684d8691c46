; Open a source of your own, or try things out on this one.
; The preview follows as you type.

        .segment "ZEROPAGE"
health: .res 1

        .segment "CODE"
;@title Drinking a potion
;> A potion gives 30 health, but nobody has more than 100.
;@in health = 0..100
;@out health = .min(health + 30, 100)
;@example health=90 -> health=100
.proc drink
        ; Add first. The sum is 130 at most.
        lda health
        clc
        adc #30
        ; Then hold it to the limit.
        cmp #100
        bcc store
        lda #100
store:  sta health
        rts
.endproc
