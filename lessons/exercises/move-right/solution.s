; Steps player_x right, and stops at RIGHT_EDGE.

        .include "edges.inc" ; SPEED, RIGHT_EDGE

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_right
        lda player_x
        clc
        adc #SPEED
        bcs clamp       ; the sum passed 255
        cmp #RIGHT_EDGE
        bcc store       ; still short of the edge
clamp:  lda #RIGHT_EDGE
store:  sta player_x
        rts
.endproc
