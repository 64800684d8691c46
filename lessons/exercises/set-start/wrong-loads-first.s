; Fails across: the second load replaces the first before it is stored.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
set_start:
        lda #124
        lda #112
        sta player_x
        sta player_y
        rts
