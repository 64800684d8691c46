; The game goes on as you edit. Try another SPEED.

        .include "nes.inc"

        .export setup, update
        .import oam
        .importzp buttons

SPEED      = 1
TILE_HERO  = 1
MESSAGE_AT = NAMETABLE_0 + 32 * 10 + 8

        .segment "ZEROPAGE"
hero_x: .res 1
hero_y: .res 1

        .segment "CODE"

; Runs once, with rendering off.
.proc setup
        lda #124
        sta hero_x
        sta hero_y

        lda #>MESSAGE_AT
        sta PPUADDR
        lda #<MESSAGE_AT
        sta PPUADDR
        ldx #0
next:   lda message, x
        beq done
        sta PPUDATA
        inx
        bne next
done:   rts
.endproc

.macro move button, place, step
        lda buttons
        and #button
        beq :+
        lda place
        clc
        adc #<(step)
        sta place
:
.endmacro

; Runs in every frame, after the pad is read.
.proc update
        move BUTTON_LEFT,  hero_x, -SPEED
        move BUTTON_RIGHT, hero_x, SPEED
        move BUTTON_UP,    hero_y, -SPEED
        move BUTTON_DOWN,  hero_y, SPEED

        lda hero_y
        sta oam + OAM_Y
        lda #TILE_HERO
        sta oam + OAM_TILE
        lda #0
        sta oam + OAM_ATTRIBUTES
        lda hero_x
        sta oam + OAM_X
        rts
.endproc

        .segment "RODATA"
message:
        .byte "YOUR GAME HERE !", 0
