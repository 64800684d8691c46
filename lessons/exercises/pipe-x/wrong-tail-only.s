; Fails beak: only the tail is probed.

BIRD_WIDTH = 16
PIPE_BIT   = %00100000

        .segment "ZEROPAGE"
scroll_pos: .res 1
bird_x:     .res 1
column:     .res 1

        .segment "CODE"
.proc pipe_x
        lda scroll_pos
        clc
        adc bird_x
        sta column
        ora column
        and #PIPE_BIT
        cmp #PIPE_BIT
        rts
.endproc
