; Places sparks with numbers that are one step of the generator apart, and then eight steps apart.

        .include "demo-loop.inc"

        .segment "ZEROPAGE"
seed:   .res 1
steps:  .res 1
left:   .res 1

        .segment "CODE"
.proc setup
        caption 4, 5, "ONE STEP"
        caption 19, 5, "EIGHT STEPS"
        lda #1
        sta seed
        sta steps
        ldx #0
        jsr scatter
        lda #8
        sta steps
        lda #144
        sta left
        ; falls through
.endproc

; Fills the next 32 sprites from X on.
.proc scatter
next:   jsr random_offset
        adc left
        adc #8
        sta oam+OAM_X,x
        jsr random_offset
        adc #72
        sta oam+OAM_Y,x
        lda #TILE_SPARK
        sta oam+OAM_TILE,x
        lda #1
        sta oam+OAM_ATTRIBUTES,x
        inx
        inx
        inx
        inx
        txa
        and #$7F
        bne next
        rts
.endproc

; Leaves a number from 0 to 94 in A, and the carry clear.
.proc random_offset
        ldy steps
        lda seed
step:   asl a
        bcc count
        eor #$1D
count:  dey
        bne step
        sta seed
        lsr a
        lsr a
        sta oam+OAM_TILE,x      ; a spare byte until the tile is chosen
        lsr a
        clc
        adc oam+OAM_TILE,x
        rts
.endproc

update: rts
