        .segment "ZEROPAGE"
position: .res 2
        .segment "CODE"
        ldx #10
frame:  lda position
        clc
        adc #$60
        sta position
        lda position+1
        adc #0
        sta position+1
        dex
        bne frame
