; Picks one of eight layouts with the random number in A.
; Keeps X.

        .segment "ZEROPAGE"
list_ptr: .res 2        ; points to eight addresses
ptr_next: .res 2

        .segment "CODE"
.proc pick_layout
        and #7
        asl a           ; an address is two bytes
        tay
        lda (list_ptr),y
        sta ptr_next
        iny
        lda (list_ptr),y
        sta ptr_next+1
        rts
.endproc
