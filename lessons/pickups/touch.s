; Two boxes that turn red while they overlap. The D-pad moves one.

        .include "demo-loop.inc"

OTHER_X = 124
OTHER_Y = 112

.proc setup
        caption 7, 7, "STEER WITH THE PAD"
        place_sprite 0, OTHER_X - 24, OTHER_Y - 24, TILE_SOLID, 0
        place_sprite 1, OTHER_X, OTHER_Y, TILE_SOLID, 1
        rts
.endproc

.proc update
        lda buttons
        lsr a
        bcc left
        inc oam+OAM_X
left:   lsr a
        bcc down
        dec oam+OAM_X
down:   lsr a
        bcc up
        inc oam+OAM_Y
up:     lsr a
        bcc test
        dec oam+OAM_Y

test:   ldx #0
        ldy #1
        lda oam+OAM_X
        sec
        sbc #OTHER_X - 7
        cmp #15
        bcs paint
        lda oam+OAM_Y
        sec
        sbc #OTHER_Y - 7
        cmp #15
        bcs paint
        ldx #2
        ldy #2
paint:  stx oam+OAM_ATTRIBUTES
        sty oam+4+OAM_ATTRIBUTES
        rts
.endproc
