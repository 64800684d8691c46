; Sets the carry if the bird's beak is level with a pipe.
; Keeps X and Y.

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
        ; a new sum: the last one's carry is no part of it
        clc
        adc #BIRD_WIDTH
        and #PIPE_BIT
        cmp #PIPE_BIT
        rts
.endproc
