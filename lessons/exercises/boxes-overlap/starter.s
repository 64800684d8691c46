; Set the carry if two boxes of 8 by 8 share a pixel.

SIZE = 8

        .segment "ZEROPAGE"
first_x:  .res 1
first_y:  .res 1
second_x: .res 1
second_y: .res 1

        .segment "CODE"
.proc boxes_overlap
        ; Far apart in x? Then no.
        ; Far apart in y? Then no.
        clc
        rts
.endproc
