; Pick one of eight layouts with the random number in A.
; Keep X.

        .segment "ZEROPAGE"
list_ptr: .res 2        ; points to eight addresses
ptr_next: .res 2

        .segment "CODE"
.proc pick_layout
        ; Your code goes here.
        rts
.endproc
