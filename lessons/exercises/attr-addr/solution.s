; Finds the attribute byte that colours a tile of the
; first nametable. Keeps X and Y.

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
        and #%11111100  ; 4 * (row / 4)
        asl a
        ora address
        ora #<ATTRIBUTES_0
        sta address
        lda #>ATTRIBUTES_0
        sta address+1
        rts
.endproc
