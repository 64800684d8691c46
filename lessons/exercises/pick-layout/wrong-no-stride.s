; Fails every-entry: entries are two bytes apart.

        .segment "ZEROPAGE"
list_ptr: .res 2
ptr_next: .res 2

        .segment "CODE"
.proc pick_layout
        and #7
        tay
        lda (list_ptr),y
        sta ptr_next
        iny
        lda (list_ptr),y
        sta ptr_next+1
        rts
.endproc
