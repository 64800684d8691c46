; Set the carry if either edge of the bird is level with a
; pipe. Keep X and Y.

BIRD_WIDTH = 16
PIPE_BIT   = %00100000

        .segment "ZEROPAGE"
scroll_pos: .res 1
bird_x:     .res 1
column:     .res 1      ; for your own use

        .segment "CODE"
.proc pipe_x
        ; Your code goes here.
        rts
.endproc
