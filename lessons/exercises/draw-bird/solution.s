; Draws player X's bird as sprites 4X to 4X + 3, or hides
; them if it is dead. Keeps X.

        .include "nes.inc"

.struct Bird
        xpos  .byte
        ypos  .byte
        ; the top left quarter; the other three follow it
        tile  .byte
        alive .byte     ; 0 or 1
.endstruct

        .segment "ZEROPAGE"
bird:   .tag Bird

        .segment "OAM"
oam:    .res 256

; Fills one of the four sprites. Y is the offset of the
; first, and X the palette.
.macro quarter number, across, down
        lda bird+Bird::ypos
        clc
        adc #down
        sta oam+4*number+OAM_Y,y
        lda bird+Bird::tile
        clc
        adc #number
        sta oam+4*number+OAM_TILE,y
        txa
        sta oam+4*number+OAM_ATTRIBUTES,y
        lda bird+Bird::xpos
        clc
        adc #across
        sta oam+4*number+OAM_X,y
.endmacro

        .segment "CODE"
.proc draw_bird
        txa
        asl a
        asl a
        asl a
        asl a           ; four sprites of four bytes
        tay
        lda bird+Bird::alive
        bne show
        lda #$FF
        sta oam+0,y
        sta oam+4,y
        sta oam+8,y
        sta oam+12,y
        rts

show:   quarter 0, 0, 0
        quarter 1, 8, 0
        quarter 2, 0, 8
        quarter 3, 8, 8
        rts
.endproc
