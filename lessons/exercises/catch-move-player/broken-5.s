; A move_player with one fault.

        .include "nes.inc"

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
buttons:  .res 1

        .segment "CODE"
.proc move_player
        lda buttons
        and #BUTTON_UP
        beq after_up
        lda player_y
        sec
        sbc #2
        bcs store_up
        lda #0
store_up:
        sta player_y
after_up:
        lda buttons
        and #BUTTON_DOWN
        beq after_down
        lda player_y
        clc
        adc #2
        cmp #224
        bcc store_down
        lda #224
store_down:
        sta player_y
after_down:
        lda buttons
        and #BUTTON_RIGHT
        beq after_right
        lda player_x
        clc
        adc #2
        cmp #248
        bcc store_right
        lda #248
store_right:
        sta player_x
after_right:
        lda buttons
        and #BUTTON_LEFT
        beq after_left
        lda player_x
        sec
        sbc #2
        bcs store_left
        lda #0
store_left:
        sta player_x
after_left:
        rts
.endproc
