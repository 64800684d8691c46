        .segment "ZEROPAGE"
buttons: .res 1
        .segment "CODE"
        ldx #0
next:   lda reads,x
        lsr a
        rol buttons
        inx
        cpx #8
        bne next
        rts
reads:  .byte $40, $40, $40, $41
        .byte $40, $40, $41, $40
