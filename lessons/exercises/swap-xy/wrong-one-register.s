; Fails new-y: the second load replaces the first.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
swap_xy:
        lda player_x
        lda player_y
        sta player_y
        sta player_x
        rts
