; Fails side-by-side: boxes that are 8 apart share no pixel.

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
        bcs compare
        eor #$FF
        adc #1
compare:
        cmp #SIZE + 1
        rts
.endproc
