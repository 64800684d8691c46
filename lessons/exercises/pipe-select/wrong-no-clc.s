; Fails seam: the caller's carry turns 255 into 256.

        .segment "ZEROPAGE"
scroll_pos:   .res 1
bird_x:       .res 1
ptr_previous: .res 2
ptr_active:   .res 2
layout:       .res 2

        .segment "CODE"
.proc pipe_select
        lda scroll_pos
        adc bird_x
        bcs active
        ldy ptr_previous
        sty layout
        ldy ptr_previous+1
        sty layout+1
        jmp divide
active: ldy ptr_active
        sty layout
        ldy ptr_active+1
        sty layout+1

divide: .repeat 6
        lsr a
        .endrepeat
        asl a
        tay
        rts
.endproc
