; Fails steps: the add takes in whatever carry it finds.

        .include "edges.inc"

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_right
        lda player_x
        adc #SPEED
        bcs clamp
        cmp #RIGHT_EDGE
        bcc store
clamp:  lda #RIGHT_EDGE
store:  sta player_x
        rts
.endproc
