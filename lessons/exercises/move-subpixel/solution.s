; Adds step to position, both 8.8, and stops at the edge.

RIGHT_EDGE = 248

        .segment "ZEROPAGE"
position: .res 2        ; fraction, then pixels
step:     .res 2

        .segment "CODE"
.proc move_subpixel
        lda position
        clc
        adc step
        sta position
        lda position+1
        adc step+1      ; takes in the fractions' carry
        bcs clamp       ; passed 255
        cmp #RIGHT_EDGE
        bcc store
clamp:  lda #0          ; nothing is left in the wall
        sta position
        lda #RIGHT_EDGE
store:  sta position+1
        rts
.endproc
