        .include "nes.inc"      ; names the BUTTON_ bits

SPEED = 2
MAX_X = 248
MAX_Y = 224

        .segment "ZEROPAGE"
player_x: .res 1        ; 0..248
player_y: .res 1        ; 0..224, counted from the top
buttons:  .res 1        ; one bit for each button held

        .segment "CODE"
.proc move_player
up:     lda buttons
        and #BUTTON_UP
        beq down
        ; Take SPEED from player_y, but stop at 0.

down:   ; If BUTTON_DOWN is held:
        ; add SPEED to player_y, but stop at MAX_Y.

left:   ; If BUTTON_LEFT is held:
        ; take SPEED from player_x, but stop at 0.

right:  ; If BUTTON_RIGHT is held:
        ; add SPEED to player_x, but stop at MAX_X.

done:   rts
.endproc
