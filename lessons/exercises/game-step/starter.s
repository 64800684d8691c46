; Decide which state the game is in for the next frame.

        .include "nes.inc"

TITLE = 0
PLAY  = 1
WON   = 2
LOST  = 3

        .segment "ZEROPAGE"
state:        .res 1
pressed:      .res 1    ; new in this frame
pickups_left: .res 1
lives:        .res 1

        .segment "CODE"
.proc game_step
        ; In PLAY, look at the two counts.
        ; In any other state, look for Start.
        rts
.endproc
