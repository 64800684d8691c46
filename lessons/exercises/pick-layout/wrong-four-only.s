; Fails every-entry: masking after the doubling leaves only four layouts.

        .segment "ZEROPAGE"
list_ptr: .res 2
ptr_next: .res 2

        .segment "CODE"
.proc pick_layout
        asl a
        and #7
        tay
        lda (list_ptr),y
        sta ptr_next
        iny
        lda (list_ptr),y
        sta ptr_next+1
        rts
.endproc
