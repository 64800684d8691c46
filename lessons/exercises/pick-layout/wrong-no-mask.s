; Fails large: most bytes reach past the end of the list.

        .segment "ZEROPAGE"
list_ptr: .res 2
ptr_next: .res 2

        .segment "CODE"
.proc pick_layout
        asl a
        tay
        lda (list_ptr),y
        sta ptr_next
        iny
        lda (list_ptr),y
        sta ptr_next+1
        rts
.endproc
