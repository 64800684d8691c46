; Draws a dot wherever player_x and player_y say.

        .include "dot.inc"

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
.proc setup
        lda #124
        sta player_x
        lda #112
        sta player_y
        place_sprite 0, 0, $FF, TILE_DOT, 0
        rts
.endproc

.proc update
        lda player_x
        sta oam + OAM_X
        lda player_y
        sta oam + OAM_Y
        rts
.endproc
