        ; BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT,
        ; BUTTON_RIGHT
        .include "nes.inc"
        ; SPEED, MIN_X, MAX_X, MIN_Y, MAX_Y
        .include "tuning.inc"

        .segment "ZEROPAGE"
player_x: .res 1        ; MIN_X..MAX_X
player_y: .res 1        ; MIN_Y..MAX_Y
buttons:  .res 1

        .segment "CODE"
.proc move_within_bounds
        ; Start from your move_player, with a name in
        ; place of each number. Then ask of each step:
        ;   can it leave the range 0..255?
        ;   can it pass its bound without leaving that
        ; range?
        rts
.endproc
