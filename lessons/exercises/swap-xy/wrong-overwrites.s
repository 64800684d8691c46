; Fails new-x: the first store destroys player_y before it is read.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
swap_xy:
        lda player_x
        sta player_y
        lda player_y
        sta player_x
        rts
