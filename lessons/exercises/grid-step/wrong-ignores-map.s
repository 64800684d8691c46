; Fails walls: it never looks at the map.

        .segment "ZEROPAGE"
cell:      .res 1
direction: .res 1
map_ptr:   .res 2

        .segment "CODE"
.proc grid_step
        ldy direction
        lda cell
        and edge_mask,y
        cmp edge,y
        beq done
        lda cell
        clc
        adc step,y
        tay
        sty cell
done:   rts
.endproc

        .segment "RODATA"
edge_mask: .byte   $F0, $F0, $0F, $0F
edge:      .byte   $00, $E0, $00, $0F
step:      .byte   <-16, 16, <-1, 1
