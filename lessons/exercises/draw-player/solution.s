; Makes sprite 0 show the player.

PLAYER_TILE = 1

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc draw_player
        lda player_y
        sta oam+0       ; y comes first...
        lda #PLAYER_TILE
        sta oam+1
        lda #0          ; first palette, not flipped
        sta oam+2
        lda player_x
        sta oam+3       ; ...and x last
        rts
.endproc
