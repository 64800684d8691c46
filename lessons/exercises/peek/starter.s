; Gives in A the byte at column and row of the 16 by 16
; map that map_ptr points to.

        .segment "ZEROPAGE"
map_ptr: .res 2
column:  .res 1
row:     .res 1

        .segment "CODE"
.proc peek
        ; Your code goes here.

        rts
.endproc
