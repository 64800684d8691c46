; Fails first-layout: the first add needs its CLC as much as the second does.

BIRD_WIDTH = 16
PIPE_BIT   = %00100000

        .segment "ZEROPAGE"
scroll_pos: .res 1
bird_x:     .res 1

        .segment "CODE"
.proc pipe_x_front
        lda scroll_pos
        adc bird_x
        clc
        adc #BIRD_WIDTH
        and #PIPE_BIT
        cmp #PIPE_BIT
        rts
.endproc
