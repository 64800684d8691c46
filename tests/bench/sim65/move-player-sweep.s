; Grades a move_player answer on every legal state under sim65: the speed peer and a second opinion.
; The answer is the file answer.s on the include path.

        .include "answer.s"
        .export _sweep, _failed

        .segment "ZEROPAGE"
sweep_x:        .res 1
sweep_y:        .res 1
sweep_pad:      .res 1
sweep_want_x:   .res 1
sweep_want_y:   .res 1

        .segment "BSS"
_failed:        .res 4

; One axis: step toward 0, then toward `limit`, stopping at each end.
.macro sweep_axis from, to, less, more, limit
        .local no_less, no_more
        ldx from
        lda sweep_pad
        and #less
        beq no_less
        lda sweep_minus,x
        tax
no_less:
        lda sweep_pad
        and #more
        beq no_more
        inx
        inx
        cpx #limit
        bcc no_more
        ldx #limit
no_more:
        stx to
.endmacro

        .segment "RODATA"
sweep_minus:
        .repeat 256, i
        .byte (i >= 2) * (i - 2)
        .endrepeat

        .segment "CODE"
.proc _sweep
        lda #0
        sta sweep_x
        sta sweep_y
        sta sweep_pad
next:   sweep_axis sweep_y, sweep_want_y, $08, $04, 224
        sweep_axis sweep_x, sweep_want_x, $02, $01, 248
        lda sweep_x
        sta player_x
        lda sweep_y
        sta player_y
        lda sweep_pad
        sta buttons
        jsr move_player
        lda player_x
        cmp sweep_want_x
        bne wrong
        lda player_y
        cmp sweep_want_y
        beq right
wrong:  inc _failed
        bne right
        inc _failed+1
        bne right
        inc _failed+2
        bne right
        inc _failed+3
right:  inc sweep_pad
        bne again
        inc sweep_y
        lda sweep_y
        cmp #225
        bne again
        lda #0
        sta sweep_y
        inc sweep_x
        lda sweep_x
        cmp #249
        bne again
        rts
again:  jmp next
.endproc
