; Fails order: y comes first in a sprite.

PLAYER_TILE = 1

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc draw_player
        lda player_y
        sta oam+3
        lda #PLAYER_TILE
        sta oam+1
        lda #0
        sta oam+2
        lda player_x
        sta oam+0
        rts
.endproc
