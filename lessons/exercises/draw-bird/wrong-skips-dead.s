; Fails dead: a dead bird is skipped, so its sprites stay where they were.

        .include "nes.inc"

.struct Bird
        xpos  .byte
        ypos  .byte
        tile  .byte
        alive .byte
.endstruct

        .segment "ZEROPAGE"
bird:   .tag Bird

        .segment "OAM"
oam:    .res 256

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
        asl a
        tay
        lda bird+Bird::alive
        bne show
        rts

show:   quarter 0, 0, 0
        quarter 1, 8, 0
        quarter 2, 0, 8
        quarter 3, 8, 8
        rts
.endproc
