; Copies one column of a screen of tiles into strip, from
; top to bottom.

COLUMNS = 32
ROWS    = 30

        .segment "ZEROPAGE"
column:    .res 1
tiles_ptr: .res 2
row_ptr:   .res 2

        .segment "BSS"
strip:  .res ROWS

        .segment "CODE"
.proc draw_column
        lda tiles_ptr
        sta row_ptr
        lda tiles_ptr+1
        sta row_ptr+1
        ldy column
        ldx #0
next:   lda (row_ptr),y
        sta strip,x
        lda row_ptr
        clc
        adc #COLUMNS
        sta row_ptr
        bcc same_page
        inc row_ptr+1
same_page:
        inx
        cpx #ROWS
        bne next
        rts
.endproc
