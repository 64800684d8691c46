; Fails night: both paths take the page of day_ptr.

        .segment "ZEROPAGE"
day_ptr:   .res 2
night_ptr: .res 2
map_ptr:   .res 2

        .segment "CODE"
.proc choose_map
        bcs night
        ldy day_ptr
        jmp store
night:  ldy night_ptr
store:  sty map_ptr
        ldy day_ptr+1
        sty map_ptr+1
        rts
.endproc
