        ; BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT,
        ; BUTTON_RIGHT
        .include "nes.inc"

SPEED = 2
MAX_X = 248
MAX_Y = 224

        .segment "ZEROPAGE"
player_x: .res 1        ; 0..248
player_y: .res 1        ; 0..224, counted from the top
buttons:  .res 1  ; one bit for each button that is held

        .segment "CODE"
.proc move_player
up:     lda buttons
        and #BUTTON_UP
        beq down
        ; Up is held: take SPEED from player_y, but stop
        ; at 0.

; If Down is held, add SPEED to player_y, but stop at
; MAX_Y.
down:

; If Left is held, take SPEED from player_x, but stop at
; 0.
left:

; If Right is held, add SPEED to player_x, but stop at
; MAX_X.
right:

done:   rts
.endproc
