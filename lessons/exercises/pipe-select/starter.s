; Find the bird's pipe: its layout in layout, and the
; offset of its gap in Y. Keep X.

        .segment "ZEROPAGE"
scroll_pos:   .res 1
bird_x:       .res 1
ptr_previous: .res 2
ptr_active:   .res 2
layout:       .res 2

        .segment "CODE"
.proc pipe_select
        ; Your code goes here.
        rts
.endproc
