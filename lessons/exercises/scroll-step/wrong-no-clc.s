; Fails step: the carry is left as the caller had it.

        .segment "ZEROPAGE"
scroll_pos:   .res 1
nametable:    .res 1
ptr_previous: .res 2
ptr_active:   .res 2
ptr_next:     .res 2

.macro copy_word from, to
        lda from
        sta to
        lda from+1
        sta to+1
.endmacro

        .segment "CODE"
.proc scroll_step
        inc scroll_pos
        beq wrapped
        rts

wrapped:
        lda nametable
        eor #1
        sta nametable
        copy_word ptr_active, ptr_previous
        copy_word ptr_next, ptr_active
        sec
        rts
.endproc
