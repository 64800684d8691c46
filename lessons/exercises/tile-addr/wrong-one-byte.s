; Fails later-pages: the row's top bits never reach the high byte.

        .segment "ZEROPAGE"
column:  .res 1
row:     .res 1
address: .res 2

        .segment "CODE"
.proc tile_addr
        lda #$20
        sta address+1
        lda row
        asl a
        asl a
        asl a
        asl a
        asl a
        ora column
        sta address
        rts
.endproc
