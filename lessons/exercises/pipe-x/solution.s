; Sets the carry if either edge of the bird is level with
; a pipe. Keeps X and Y.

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
        sta column       ; the tail
        clc
        adc #BIRD_WIDTH  ; the beak
        ora column
        and #PIPE_BIT
        ; sets the carry if the bit is there
        cmp #PIPE_BIT
        rts
.endproc
