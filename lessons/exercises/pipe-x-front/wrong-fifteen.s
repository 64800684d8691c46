; Fails first-layout: adding 15 only moves the fault to the sums that do not carry.

BIRD_WIDTH = 16
PIPE_BIT   = %00100000

        .segment "ZEROPAGE"
scroll_pos: .res 1
bird_x:     .res 1

        .segment "CODE"
.proc pipe_x_front
        lda scroll_pos
        clc
        adc bird_x
        adc #BIRD_WIDTH - 1
        and #PIPE_BIT
        cmp #PIPE_BIT
        rts
.endproc
