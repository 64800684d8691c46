; Add step to position, both 8.8, and stop at the edge.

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
        ; Add the whole pixels.
        ; If that is too far, clamp both bytes.
        rts
.endproc
