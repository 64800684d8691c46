; Finds a tile in the first nametable: address = $2000 +
; 32 * row + column.

        .segment "ZEROPAGE"
column:  .res 1
row:     .res 1
address: .res 2

        .segment "CODE"
.proc tile_addr
        lda row
        lsr a
        lsr a
        lsr a           ; eight rows fill a page
        ora #$20
        sta address+1
        lda row
        asl a
        asl a
        asl a
        asl a
        asl a           ; lost bits are in the high byte
        ora column      ; its five bits are free
        sta address
        rts
.endproc
