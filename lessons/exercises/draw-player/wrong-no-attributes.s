; Fails four-bytes: the attribute byte keeps whatever it held.

PLAYER_TILE = 1

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc draw_player
        lda player_y
        sta oam+0
        lda #PLAYER_TILE
        sta oam+1
        lda player_x
        sta oam+3
        rts
.endproc
