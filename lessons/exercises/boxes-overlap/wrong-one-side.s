; Fails overlapping: a difference that borrowed is taken for a long way.

SIZE = 8

        .segment "ZEROPAGE"
first_x:  .res 1
first_y:  .res 1
second_x: .res 1
second_y: .res 1

        .segment "CODE"
.proc boxes_overlap
        lda first_x
        sec
        sbc second_x
        jsr is_far
        bcs apart
        lda first_y
        sec
        sbc second_y
        jsr is_far
        bcs apart
        sec
        rts
apart:  clc
        rts
.endproc

.proc is_far
compare:
        cmp #SIZE
        rts
.endproc
