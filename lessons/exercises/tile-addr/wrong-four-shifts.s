; Fails first-page: four shifts multiply by 16.

        .segment "ZEROPAGE"
column:  .res 1
row:     .res 1
address: .res 2

        .segment "CODE"
.proc tile_addr
        lda row
        lsr a
        lsr a
        lsr a
        ora #$20
        sta address+1
        lda row
        asl a
        asl a
        asl a
        asl a
        ora column
        sta address
        rts
.endproc
