; Routine 1

        .segment "ZEROPAGE"
scroll_pos:   .res 1
bird_x:       .res 1
bird_y:       .res 1
ptr_previous: .res 2
ptr_active:   .res 2
layout:       .res 2

        .segment "CODE"
.proc pipe_collision
        lda scroll_pos
        clc
        adc bird_x
        ldy ptr_previous
        sty layout
        ldy ptr_previous+1
        sty layout+1
        bcc chosen
        ldy ptr_active
        sty layout
        ldy ptr_active+1
        sty layout+1
chosen: tay
        and #%00110000
        beq miss
        tya
        .repeat 6
        lsr a
        .endrepeat
        asl a
        tay
        lda (layout),y
        cmp bird_y
        beq below
        bcs hit
below:  iny
        lda bird_y
        clc
        adc #16
        bcs hit
        cmp (layout),y
        beq miss
        bcs hit
miss:   clc
        rts
hit:    sec
        rts
.endproc
