; Moves cell one place on a grid of 16 by 15, unless an
; edge or a wall is in the way. Keeps X.

        .segment "ZEROPAGE"
cell:      .res 1       ; 16 * row + column
direction: .res 1       ; 0 up, 1 down, 2 left, 3 right
map_ptr:   .res 2       ; 240 bytes; 0 is open ground

        .segment "CODE"
.proc grid_step
        ldy direction
        lda cell
        and edge_mask,y ; the row, or the column
        cmp edge,y
        beq done        ; on that edge already
        lda cell
        clc
        adc step,y
        tay
        lda (map_ptr),y
        bne done        ; blocked
        sty cell
done:   rts
.endproc

        .segment "RODATA"
;                  up   down left right
edge_mask: .byte   $F0, $F0, $0F, $0F
edge:      .byte   $00, $E0, $00, $0F
step:      .byte   <-16, 16, <-1, 1
