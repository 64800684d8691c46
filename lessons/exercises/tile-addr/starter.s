; address = $2000 + 32 * row + column

        .segment "ZEROPAGE"
column:  .res 1
row:     .res 1
address: .res 2

        .segment "CODE"
.proc tile_addr
        ; The high byte goes in address+1, and the low
        ; byte in address.
        rts
.endproc
