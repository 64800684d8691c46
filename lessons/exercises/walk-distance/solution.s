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
; Gives in A the number of steps from the player to the
; door. Keeps X.
.proc walk_distance
        lda player_x
        ldy door_x
        jsr gap
        sta across      ; the next call spoils A and Y
        lda player_y
        ldy door_y
        jsr gap
        clc             ; gap promises nothing about C
        adc across
        rts
.endproc
