; Exchanges player_x and player_y.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
swap_xy:
        lda player_x    ; first pick up both
        ldx player_y
        sta player_y    ; then put them down, crossed
        stx player_x
        rts
