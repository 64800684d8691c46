; Puts the player in the middle of the screen.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1

        .segment "CODE"
set_start:
        lda #124   ; with #, the number itself
        sta player_x
        lda #112   ; the 124 is stored, so A is free again
        sta player_y
        rts
