; Move cell one place, unless an edge or a wall stops it.

        .segment "ZEROPAGE"
cell:      .res 1       ; 16 * row + column
direction: .res 1       ; 0 up, 1 down, 2 left, 3 right
map_ptr:   .res 2       ; 240 bytes; 0 is open ground

        .segment "CODE"
.proc grid_step
        ; Refuse a step off the grid.
        ; Work out the new cell.
        ; Store it if its map byte is 0.
        rts
.endproc

        .segment "RODATA"
step:   .byte <-16, 16, <-1, 1
