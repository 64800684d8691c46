; Fails keeps-registers: the copy goes through A.

        .segment "ZEROPAGE"
day_ptr:   .res 2
night_ptr: .res 2
map_ptr:   .res 2

        .segment "CODE"
.proc choose_map
        bcs night
        lda day_ptr
        sta map_ptr
        lda day_ptr+1
        sta map_ptr+1
        rts
night:  lda night_ptr
        sta map_ptr
        lda night_ptr+1
        sta map_ptr+1
        rts
.endproc
