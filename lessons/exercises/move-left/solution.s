; Steps player_x left, and stops at LEFT_EDGE.

        .include "edges.inc" ; SPEED, LEFT_EDGE

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_left
        lda player_x
        sec
        sbc #SPEED
        bcc clamp       ; now, before CMP replaces it
        cmp #LEFT_EDGE
        bcs store       ; on the edge, or right of it
clamp:  lda #LEFT_EDGE
store:  sta player_x
        rts
.endproc
