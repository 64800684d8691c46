; Fails floor: a bird that ends exactly on the floor has landed too.

        .include "nes.inc"

FLAP     = -12
TERMINAL = 14
CEILING  = 8
FLOOR    = 194

        .segment "ZEROPAGE"
bird_y:   .res 1
velocity: .res 1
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
        cmp #$80
        ror a
        cmp #$80
        ror a
        clc
        adc bird_y
        cmp #FLOOR + 1
        bcs landed
        cmp #CEILING
        bcs store
        lda #CEILING
store:  sta bird_y
        clc
        rts

landed: lda #FLOOR
        sta bird_y
        rts
.endproc
