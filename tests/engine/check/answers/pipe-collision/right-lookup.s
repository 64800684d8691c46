; Right: tables find the pipe and the bird's feet, and the result is rotated in and out of junk.

        .segment "ZEROPAGE"
scroll_pos:   .res 1
bird_x:       .res 1
bird_y:       .res 1
ptr_previous: .res 2
ptr_active:   .res 2
layout:       .res 2
result:       .res 1
saved_x:      .res 1

        .segment "RODATA"
pairs:  .repeat 256, i
        .byte (i .mod 64 < 16) * $80 + i / 64 * 2
        .endrepeat
feet:   .repeat 256, i          ; the bird's last row, which may not reach the bottom
        .byte .min(i + 15, 255)
        .endrepeat

        .segment "CODE"
.proc pipe_collision
        stx saved_x
        lda scroll_pos
        clc
        adc bird_x
        tay
        lda #0
        rol
        asl
        tax
        lda ptr_previous,x
        sta layout
        lda ptr_previous+1,x
        sta layout+1
        lda pairs,y
        bmi done                ; ASL left the carry clear
        tay
        lda (layout),y
        cmp bird_y
        bcs done
        iny
        ldx bird_y
        lda feet,x
        cmp (layout),y
done:   ror result
        ldx saved_x
        asl result
        rts
.endproc
