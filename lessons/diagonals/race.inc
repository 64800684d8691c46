; Three fireflies fly for 60 frames, rest, and start again. The program sets DIAGONAL_STEP, in 8.8.

        .include "demo-loop.inc"

START_X = 40
START_Y = 200

        .segment "ZEROPAGE"
clock:    .res 1
straight: .res 1
diagonal: .res 2

        .segment "CODE"
.proc setup
        caption 3, 27, "START"
        .repeat 3, n
        place_sprite n, START_X, START_Y, TILE_FIREFLY, 0
        .endrepeat
        ; A quarter circle with a radius of 120
        place_sprite 3, START_X + 118, START_Y - 22, TILE_SPARK, 1
        place_sprite 4, START_X + 112, START_Y - 43, TILE_SPARK, 1
        place_sprite 5, START_X + 101, START_Y - 65, TILE_SPARK, 1
        place_sprite 6, START_X + 65, START_Y - 101, TILE_SPARK, 1
        place_sprite 7, START_X + 43, START_Y - 112, TILE_SPARK, 1
        place_sprite 8, START_X + 22, START_Y - 118, TILE_SPARK, 1
        place_sprite 9, START_X, START_Y, TILE_BOX, 1
        rts
.endproc

.proc update
        inc clock
        bpl running
        lda #0
        sta clock
        sta straight
        sta diagonal
        sta diagonal+1
        rts
running:
        lda clock
        cmp #60 + 1
        bcs draw
        inc straight
        inc straight
        lda diagonal
        adc #<DIAGONAL_STEP     ; the carry is clear
        sta diagonal
        lda diagonal+1
        adc #>DIAGONAL_STEP
        sta diagonal+1

draw:   lda #START_X
        clc
        adc straight
        sta oam+OAM_X
        lda #START_X
        adc diagonal+1
        sta oam+4+OAM_X
        lda #START_Y
        sec
        sbc diagonal+1
        sta oam+4+OAM_Y
        lda #START_Y
        sbc straight
        sta oam+8+OAM_Y
        rts
.endproc
