; Fails offset: copying the pointer through A loses the column.

        .segment "ZEROPAGE"
scroll_pos:   .res 1
bird_x:       .res 1
ptr_previous: .res 2
ptr_active:   .res 2
layout:       .res 2

        .segment "CODE"
.proc pipe_select
        lda scroll_pos
        clc
        adc bird_x
        bcs active
        lda ptr_previous
        sta layout
        lda ptr_previous+1
        sta layout+1
        jmp divide
active: lda ptr_active
        sta layout
        lda ptr_active+1
        sta layout+1

divide: .repeat 6
        lsr a
        .endrepeat
        asl a
        tay
        rts
.endproc
