; Decides which state the game is in for the next frame.
; Keeps X and Y.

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
        lda state
        cmp #PLAY
        beq playing
        lda pressed
        and #BUTTON_START ; whatever else is pressed
        beq done
        lda #PLAY
        sta state
        rts             ; the counts are not set up yet

playing:
        lda pickups_left ; first: a win beats a loss
        bne not_won
        lda #WON
        sta state
        rts
not_won:
        lda lives
        bne done
        lda #LOST
        sta state
done:   rts
.endproc
