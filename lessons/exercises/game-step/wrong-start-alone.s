; Fails starts: it misses Start when another button goes down with it.

        .include "nes.inc"

TITLE = 0
PLAY  = 1
WON   = 2
LOST  = 3

        .segment "ZEROPAGE"
state:        .res 1
pressed:      .res 1
pickups_left: .res 1
lives:        .res 1

        .segment "CODE"
.proc game_step
        lda state
        cmp #PLAY
        beq playing
        lda pressed
        cmp #BUTTON_START
        bne done
        lda #PLAY
        sta state
        rts

playing:
        lda pickups_left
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
