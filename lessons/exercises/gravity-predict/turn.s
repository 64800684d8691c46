        .zeropage
bird_y:   .res 1
velocity: .res 1

        .code
        lda #100
        sta bird_y
        lda #<-3
        sta velocity
        ldx #4
frame:  inc velocity
        lda bird_y
        clc
        adc velocity
        sta bird_y
        dex
        bne frame
