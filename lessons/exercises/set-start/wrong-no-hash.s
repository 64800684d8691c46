; Fails down: without the #, LDA reads address 112.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
set_start:
        lda #124
        sta player_x
        lda 112
        sta player_y
        rts
