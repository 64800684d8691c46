; Fails wraps: CMP replaces the carry that ADC left.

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
        cmp #RIGHT_EDGE
        bcc store
clamp:  lda #0
        sta position
        lda #RIGHT_EDGE
store:  sta position+1
        rts
.endproc
