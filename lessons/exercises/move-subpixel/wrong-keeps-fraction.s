; Fails at-the-edge: a fraction is left inside the wall.

RIGHT_EDGE = 248

        .segment "ZEROPAGE"
position: .res 2
step:     .res 2

        .segment "CODE"
.proc move_subpixel
        lda position
        clc
        adc step
        sta position
        lda position+1
        adc step+1
        bcs clamp
        cmp #RIGHT_EDGE
        bcc store
clamp:  lda #RIGHT_EDGE
store:  sta position+1
        rts
.endproc
