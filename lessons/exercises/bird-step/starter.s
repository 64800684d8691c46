; Move a bird for one frame. Set the carry if it is on the
; ground. Keep X.

        .include "nes.inc"

; velocities are in quarters of a pixel, and up is
; negative
FLAP     = -12
TERMINAL = 14
CEILING  = 8
FLOOR    = 194

        .segment "ZEROPAGE"
bird_y:   .res 1
velocity: .res 1
; the buttons that went down in this frame
pressed:  .res 1

        .segment "CODE"
.proc bird_step
        ; Flap, or fall a little faster.
        ; Add a quarter of the velocity to bird_y.
        ; Stop at the floor and at the ceiling.
        rts
.endproc
