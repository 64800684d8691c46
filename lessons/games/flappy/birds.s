; The birds: hovering at the start, flying, crashing and being drawn.

        .include "flappy.inc"

HOVER_FRAMES = 150              ; a bird waits this long for its first flap
CRUISE_Y     = 112
PODIUM_X     = 120
PODIUM_Y     = 108

        .segment "GAME_BSS"
birds_x:        .res PLAYERS    ; 0 once a fallen bird has slid off the screen
birds_y:        .res PLAYERS
birds_velocity: .res PLAYERS
birds_hover:    .res PLAYERS    ; frames of hovering left
crashed:        .res 1          ; a mask
unsettled:      .res 1

        .segment "RODATA"
lanes_x: .byte 48, 68, 88, 108

        .segment "CODE"
.proc reset_birds
        ldx #PLAYERS - 1
next:   lda #0
        sta birds_velocity,x
        lda #HOVER_FRAMES
        sta birds_hover,x
        lda player_bits,x
        and playing
        bne step
        sta birds_x,x
step:   dex
        bpl next
        rts
.endproc

; Moves every bird, and leaves in A the mask of those that hit something.
.proc update_birds
        lda #0
        sta crashed
        ldx #PLAYERS - 1
next:   lda player_bits,x
        and flying
        beq fallen
        jsr fly
        bcc step
        lda player_bits,x
        ora crashed
        sta crashed
        lda #11
        ldy #5
        jsr play_noise
        jmp step
fallen: lda birds_x,x
        beq step
        dec birds_x,x           ; it stays with the ground, which moves left
        jsr drop
step:   dex
        bpl next
        lda crashed
        rts
.endproc

; Moves a coordinate of bird X one pixel towards A.
.macro approach coordinate
        .local less, there
        cmp coordinate,x
        beq there
        bcc less
        inc coordinate,x
        bcs there
less:   dec coordinate,x
there:
.endmacro

; Moves living bird X. Sets the carry if it crashed.
.proc fly
        lda lanes_x,x
        approach birds_x
        lda pads_pressed,x
        bmi flap                ; the A button is bit 7
        lda birds_hover,x
        beq move
        dec birds_hover,x
        jsr call_bob
        clc
        adc #CRUISE_Y
        approach birds_y
        clc
        rts

flap:   lda #0
        sta birds_hover,x
        lda #6
        ldy #1
        jsr play_noise
move:   lda pads_pressed,x
        jsr call_bird_step
        bcs done
        jmp call_pipe_collision
done:   rts
.endproc

; Lets bird X fall, whatever its player presses.
.proc drop
        lda #0
        jmp call_bird_step
.endproc

; After the round, the bird that is still flying glides to the middle, and the others land.
; Leaves in A how many are still on their way.
.proc settle_birds
        lda #0
        sta unsettled
        ldx #PLAYERS - 1
next:   lda player_bits,x
        and flying
        bne winner
        lda birds_x,x
        beq step
        jsr drop
        bcs step
        bcc moving
winner: lda #PODIUM_X
        approach birds_x
        lda frame_count
        jsr call_bob
        clc
        adc #PODIUM_Y
        approach birds_y
        lda birds_y,x
        sec
        sbc #PODIUM_Y
        cmp #9                  ; within the reach of bob
        bcc step
moving: inc unsettled
step:   dex
        bpl next
        lda unsettled
        rts
.endproc

.proc draw_birds
        ldx #PLAYERS - 1
next:   ldy #0
        lda birds_x,x
        beq draw
        iny
        lda player_bits,x
        and flying
        beq dazed
        lda birds_hover,x
        ora champions
        bne beating
        lda birds_velocity,x
        bmi rising
        lda #TILE_BIRD
        bne draw
rising: lda #TILE_BIRD + 4
        bne draw
beating:
        jsr flapping_tile
        bne draw
dazed:  lda #TILE_DAZED
draw:   jsr call_draw_bird
        dex
        bpl next
        rts
.endproc

; Leaves in A the tile of a bird that beats its wings steadily. Keeps X and Y.
.proc flapping_tile
        lda frame_count
        lsr a
        and #4
        clc
        adc #TILE_BIRD
        rts
.endproc
