; This should stop at LEFT_EDGE. Sometimes it does not.

        .include "edges.inc" ; SPEED, LEFT_EDGE

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_left
        lda player_x
        sec
        sbc #SPEED
        cmp #LEFT_EDGE
        bcs store
        lda #LEFT_EDGE
store:  sta player_x
        rts
.endproc
