; Fails in-the-hedge: a step can pass the edge without passing 0.

        .include "edges.inc"

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_left
        lda player_x
        sec
        sbc #SPEED
        bcs store
clamp:  lda #LEFT_EDGE
store:  sta player_x
        rts
.endproc
