; Copies night_ptr into map_ptr if the carry is set, and
; day_ptr if not. Keeps A and X.

        .segment "ZEROPAGE"
day_ptr:   .res 2
night_ptr: .res 2
map_ptr:   .res 2

        .segment "CODE"
.proc choose_map
        bcs night
        lda day_ptr
        sta map_ptr
        rts
night:  lda night_ptr
        sta map_ptr
        rts
.endproc
