; What every player has: a pad and a score. Each is an array, with X as the player's number.

        .include "common.inc"

        .segment "GAME_BSS"
pads_held:    .res PLAYERS
pads_before:  .res PLAYERS
pads_pressed: .res PLAYERS      ; the buttons that went down in this frame
hundreds:     .res PLAYERS
tens:         .res PLAYERS
ones:         .res PLAYERS

        .segment "CODE"
; Works out pads_pressed. Call it once a frame, after reading the pads.
.proc find_presses
        ldx #PLAYERS - 1
next:   jsr call_new_presses
        sta pads_pressed,x
        lda pads_held,x
        sta pads_before,x
        dex
        bpl next
        rts
.endproc

; Sets player X's score to 0. Keeps X and Y.
.proc clear_score
        lda #0
        sta hundreds,x
        sta tens,x
        sta ones,x
        rts
.endproc
