        .include "nes.inc"      ; names the BUTTON_ bits
        .include "tuning.inc"   ; SPEED and the bounds

        .segment "ZEROPAGE"
player_x: .res 1        ; MIN_X..MAX_X
player_y: .res 1        ; MIN_Y..MAX_Y
buttons:  .res 1

        .segment "CODE"
.proc move_within_bounds
        ; Start from your move_player, with a name in
        ; place of each number. Then ask of each step:
        ; - Can it leave the range 0..255?
        ; - Can it pass its bound, yet stay in that range?
        rts
.endproc
