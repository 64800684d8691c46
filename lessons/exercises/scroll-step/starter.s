; Scroll by one pixel. Set the carry if that began a new
; screen. Keep X and Y.
; Put the lines of the routine in order.

        .segment "ZEROPAGE"
scroll_pos:   .res 1
; 0 or 1: the one at the left of the screen
nametable:    .res 1
; the layout that is leaving on the left
ptr_previous: .res 2
; the layout that is coming in on the right
ptr_active:   .res 2
ptr_next:     .res 2    ; the layout that waits its turn

.macro copy_word from, to
        lda from
        sta to
        lda from+1
        sta to+1
.endmacro

        .segment "CODE"
.proc scroll_step
        beq wrapped
        inc scroll_pos
        sec
        rts

wrapped:
        copy_word ptr_next, ptr_active
        eor #1
        lda nametable
        copy_word ptr_active, ptr_previous
        sta nametable
        clc
        rts
.endproc
