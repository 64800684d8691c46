; Copies night_ptr into map_ptr if the carry is set, and
; day_ptr if not. Keeps A and X.

        .segment "ZEROPAGE"
day_ptr:   .res 2
night_ptr: .res 2
map_ptr:   .res 2

        .segment "CODE"
.proc choose_map
        bcs night
        ldy day_ptr     ; Y is the one free register
        sty map_ptr
        ldy day_ptr+1   ; the page matters too
        sty map_ptr+1
        rts
night:  ldy night_ptr
        sty map_ptr
        ldy night_ptr+1
        sty map_ptr+1
        rts
.endproc
