; Fails top-row: without brackets, the load reads the pointer's own bytes.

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
        asl a
        ora column
        tay
        lda map_ptr,y
        rts
.endproc
