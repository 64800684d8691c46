; Fails middle: five shifts divide by 32, not 64.
BIRD_SIZE = 16

        .segment "ZEROPAGE"
scroll_pos:   .res 1
bird_x:       .res 1
bird_y:       .res 1
ptr_previous: .res 2
ptr_active:   .res 2
layout:       .res 2            ; scratch: the pointer that was picked

        .segment "CODE"
.proc pipe_collision
        ; Where is the bird in the world? The carry says which layout it is in.
        lda scroll_pos
        clc
        adc bird_x
        tay
        bcs active
        lda ptr_previous
        sta layout
        lda ptr_previous+1
        jmp picked
active: lda ptr_active
        sta layout
        lda ptr_active+1
picked: sta layout+1

        ; Only the first 16 of each 64 pixels keep all of the bird clear of the pipe.
        tya
        and #%00110000
        beq miss

        ; Y = 2 * (column / 64), the place of this pipe's pair of bytes.
        tya
        lsr
        lsr
        lsr
        lsr
        lsr
        asl
        tay

        lda (layout),y          ; the top of the gap
        cmp bird_y
        bcs hit                 ; top >= bird_y

        iny
        lda bird_y
        clc
        adc #BIRD_SIZE
        bcs hit                 ; past 255 is below every gap
        cmp (layout),y          ; the bottom of the gap
        bcc miss
        bne hit                 ; level with it is still safe

miss:   clc
hit:    rts                     ; every branch to here has the carry set
.endproc
