; Step player_x right, and stop at RIGHT_EDGE.

        .include "edges.inc" ; SPEED, RIGHT_EDGE

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_right
        ; Add, check the carry, check the edge, store.
        rts
.endproc
