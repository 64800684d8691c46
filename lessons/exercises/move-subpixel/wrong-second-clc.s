; Fails carries: the fractions' carry is thrown away.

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
        clc
        adc step+1
        bcs clamp
        cmp #RIGHT_EDGE
        bcc store
clamp:  lda #0
        sta position
        lda #RIGHT_EDGE
store:  sta position+1
        rts
.endproc
