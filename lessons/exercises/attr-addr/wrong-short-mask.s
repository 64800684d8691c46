; Fails last-row: the mask loses bit 4 of the row.

        .include "nes.inc"

        .segment "ZEROPAGE"
column:  .res 1
row:     .res 1
address: .res 2

        .segment "CODE"
.proc attr_addr
        lda column
        lsr a
        lsr a
        sta address
        lda row
        and #%00001100
        asl a
        ora address
        ora #<ATTRIBUTES_0
        sta address
        lda #>ATTRIBUTES_0
        sta address+1
        rts
.endproc
