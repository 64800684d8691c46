; Gives in A the byte at column and row of the 16 by 16
; map that map_ptr points to.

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
        asl a        ; the stride is 16 bytes for each row
        clc
        adc column
        tay          ; only Y can index through a pointer
        lda (map_ptr),y
        rts
.endproc
