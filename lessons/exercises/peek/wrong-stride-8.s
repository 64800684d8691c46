; Fails other-rows: three shifts make rows of 8.

        .segment "ZEROPAGE"
map_ptr: .res 2
column:  .res 1
row:     .res 1

        .segment "CODE"
.proc peek
        lda row
        asl a
        asl a
        asl a
        clc
        adc column
        tay
        lda (map_ptr),y
        rts
.endproc
