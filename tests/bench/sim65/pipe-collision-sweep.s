; Grades a pipe_collision answer on every scroll, x and y for one pair of layouts under sim65.
; The answer is the file answer.s on the include path.

        .include "answer.s"
        .export _sweep, _failed

        .segment "ZEROPAGE"
sweep_scroll:   .res 1
sweep_x:        .res 1
sweep_y:        .res 1
sweep_lowest:   .res 1          ; safe bird_y is sweep_lowest .. sweep_highest
sweep_highest:  .res 1
sweep_want:     .res 1

        .segment "BSS"
_failed:        .res 4

        .segment "RODATA"
sweep_previous: .byte 76, 180, 108, 172, 0, 255, 44, 140
sweep_active:   .byte 60, 200, 92, 156, 100, 117, 28, 240

        .segment "CODE"
.proc _sweep
        lda #0
        sta sweep_scroll
        sta sweep_x
        sta sweep_y
column: ldx #0
        stx sweep_lowest
        dex
        stx sweep_highest
        lda sweep_scroll
        clc
        adc sweep_x
        tay
        ror                     ; nine-bit position / 64 * 2 indexes both tables, which are adjacent
        lsr
        lsr
        lsr
        lsr
        and #%00001110
        tax
        tya
        and #%00110000
        beq next
        ldy sweep_previous,x
        iny
        sty sweep_lowest
        lda sweep_previous+1,x
        sec
        sbc #16
        sta sweep_highest
next:   ldx #1
        lda sweep_y
        cmp sweep_lowest
        bcc :+
        lda sweep_highest
        cmp sweep_y
        bcc :+
        dex
:       stx sweep_want
        lda sweep_scroll
        sta scroll_pos
        lda sweep_x
        sta bird_x
        lda sweep_y
        sta bird_y
        lda #<sweep_previous
        sta ptr_previous
        lda #>sweep_previous
        sta ptr_previous+1
        lda #<sweep_active
        sta ptr_active
        lda #>sweep_active
        sta ptr_active+1
        jsr pipe_collision
        lda #0
        rol
        cmp sweep_want
        beq right
        inc _failed
        bne right
        inc _failed+1
        bne right
        inc _failed+2
        bne right
        inc _failed+3
right:  inc sweep_y
        bne next
        inc sweep_x
        bne again
        inc sweep_scroll
        bne again
        rts
again:  jmp column
.endproc
