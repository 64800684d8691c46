; Fails at-the-edge: it stays put where it should go to the edge.

        .include "edges.inc"

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_right
        lda player_x
        clc
        adc #SPEED
        bcs clamp
        cmp #RIGHT_EDGE
        bcc store
clamp:  lda player_x
store:  sta player_x
        rts
.endproc
