; Fails steps: N is set on the whole right half of the screen.

        .include "edges.inc"

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_left
        lda player_x
        sec
        sbc #SPEED
        bmi clamp
        cmp #LEFT_EDGE
        bcs store
clamp:  lda #LEFT_EDGE
store:  sta player_x
        rts
.endproc
