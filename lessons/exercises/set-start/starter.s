; Puts the player in the middle of the screen.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
set_start:
        lda #124
        sta player_x
        ; Your turn: put 112 in player_y.

        rts
