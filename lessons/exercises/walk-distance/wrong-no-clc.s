; Fails same-column: gap leaves the carry set.

; This file supplies the routine gap.
; gap takes a number in A and another in Y. It gives the
; distance between them in A. It keeps X.
        .include "gap.inc"

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
door_x:   .res 1
door_y:   .res 1
across:   .res 1

        .segment "CODE"
.proc walk_distance
        lda player_x
        ldy door_x
        jsr gap
        sta across
        lda player_y
        ldy door_y
        jsr gap
        adc across
        rts
.endproc
