; Sets the carry if two boxes of 8 by 8 share a pixel.
; Keeps X and Y.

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
        sec             ; close on both axes
        rts
apart:  clc
        rts
.endproc

; Takes A and the carry as SBC left them. Sets the carry
; if the distance is SIZE or more.
.proc is_far
        bcs compare
        eor #$FF        ; it borrowed: change the sign
        adc #1          ; the carry is clear here
compare:
        cmp #SIZE
        rts
.endproc
