; Moves a bird for one frame. Sets the carry if it is on
; the ground. Keeps X.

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
        lda pressed
        and #BUTTON_A
        beq fall
        lda #<FLAP
        sta velocity
        jmp move
fall:   lda velocity
        cmp #TERMINAL
        beq move
        inc velocity

move:   lda velocity
        ; copy the sign to the carry, for ROR to shift
        ; back in
        cmp #$80
        ror a
        cmp #$80
        ror a
        clc
        adc bird_y
        cmp #FLOOR
        bcs landed
        cmp #CEILING
        bcs store
        lda #CEILING
store:  sta bird_y
        clc
        rts

landed: lda #FLOOR
        sta bird_y
        rts  ; the carry is still set from the comparison
.endproc
