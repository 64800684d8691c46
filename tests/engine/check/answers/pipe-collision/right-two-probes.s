; Right: both probes, a loop that divides, and the gap copied to RAM through an indexed pointer.

        .segment "ZEROPAGE"
ptr_previous: .res 2
ptr_active:   .res 2
        .segment "BSS"
bird_y:       .res 1
bird_x:       .res 1
scroll_pos:   .res 1
column:       .res 1
gaps:         .res 8

        .segment "CODE"
.proc pipe_collision
        txa
        pha
        jsr test
        pla
        tax
        rts
.endproc

.proc test
        ldy #7
        lda bird_x
        clc
        adc scroll_pos
        sta column
copy:   lda (ptr_previous),y
        bcc :+
        lda (ptr_active),y
:       sta gaps,y
        dey
        bpl copy
        lda column
        clc
        adc #16
        ora column
        and #$20
        beq miss
        ldx #$FE
        lda column
        sec
divide: inx
        inx
        sbc #64
        bcs divide
        lda gaps,x
        cmp bird_y
        bcs hit
        lda gaps+1,x
        sec
        sbc #16
        bcc hit
        cmp bird_y
        bcc hit
miss:   clc
        rts
hit:    sec
        rts
.endproc
