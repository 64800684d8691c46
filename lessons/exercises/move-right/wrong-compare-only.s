; Fails wraps: CMP replaces the carry that ADC left.

        .include "edges.inc"

        .segment "ZEROPAGE"
player_x: .res 1

        .segment "CODE"
.proc move_right
        lda player_x
        clc
        adc #SPEED
        cmp #RIGHT_EDGE
        bcc store
clamp:  lda #RIGHT_EDGE
store:  sta player_x
        rts
.endproc
