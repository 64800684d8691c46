; Find the attribute byte that colours a tile of the first
; nametable. Keep X and Y.

        .include "nes.inc"

        .segment "ZEROPAGE"
column:  .res 1
row:     .res 1
address: .res 2

        .segment "CODE"
.proc attr_addr
        ; Your code goes here.
        rts
.endproc
