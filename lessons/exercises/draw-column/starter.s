; Copy one column of a screen of tiles into strip, from
; top to bottom.

COLUMNS = 32
ROWS    = 30

        .segment "ZEROPAGE"
column:    .res 1
tiles_ptr: .res 2
row_ptr:   .res 2       ; for your own use

        .segment "BSS"
strip:  .res ROWS

        .segment "CODE"
.proc draw_column
        ; Your code goes here.
        rts
.endproc
