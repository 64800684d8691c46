; Fails left-edge: CMP replaces the borrow that SBC left.
        .include "nes.inc"
        .include "tuning.inc"

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
buttons:  .res 1

; A step can miss its bound in two ways: by leaving the byte, which only the carry shows, or by
; stopping on the wrong side of the bound, which only a comparison shows.
.macro step_less button, position, bound
        .local clamp, store, skip
        lda buttons
        and #button
        beq skip
        lda position
        sec
        sbc #SPEED
        cmp #bound
        bcs store
clamp:  lda #bound
store:  sta position
skip:
.endmacro

.macro step_more button, position, bound
        .local clamp, store, skip
        lda buttons
        and #button
        beq skip
        lda position
        clc
        adc #SPEED
        bcs clamp
        cmp #bound
        bcc store
clamp:  lda #bound
store:  sta position
skip:
.endmacro

        .segment "CODE"
.proc move_within_bounds
        step_less BUTTON_UP, player_y, MIN_Y
        step_more BUTTON_DOWN, player_y, MAX_Y
        step_less BUTTON_LEFT, player_x, MIN_X
        step_more BUTTON_RIGHT, player_x, MAX_X
        rts
.endproc
