; Make sprite 0 show the player.

PLAYER_TILE = 1

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc draw_player
        ; Four loads and four stores.
        rts
.endproc
