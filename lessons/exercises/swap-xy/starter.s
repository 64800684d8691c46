; Exchanges player_x and player_y.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
swap_xy:
        ; Your code goes here.

        rts
