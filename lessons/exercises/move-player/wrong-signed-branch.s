; Fails up-and-down: BPL takes every position from 128 up for a negative one.
        .include "nes.inc"

SPEED = 2
MAX_X = 248
MAX_Y = 224

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
buttons:  .res 1

        .segment "CODE"
.proc move_player
up:     lda buttons
        and #BUTTON_UP
        beq down
        lda player_y
        sec
        sbc #SPEED
        bpl :+
        lda #0
:       sta player_y

down:   lda buttons
        and #BUTTON_DOWN
        beq left
        lda player_y
        clc
        adc #SPEED
        cmp #MAX_Y
        bcc :+                  ; short of the edge
        lda #MAX_Y
:       sta player_y

left:   lda buttons
        and #BUTTON_LEFT
        beq right
        lda player_x
        sec
        sbc #SPEED
        bcs :+
        lda #0
:       sta player_x

right:  lda buttons
        and #BUTTON_RIGHT
        beq done
        lda player_x
        clc
        adc #SPEED
        cmp #MAX_X
        bcc :+
        lda #MAX_X
:       sta player_x

done:   rts
.endproc
