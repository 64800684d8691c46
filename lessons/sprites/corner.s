; Shows a mistake: the sprites that are not in use are left at x = 0, y = 0.

        .include "demo-loop.inc"

.proc setup
        ldx #0
next:   lda #0
        sta oam+OAM_Y,x
        sta oam+OAM_ATTRIBUTES,x
        sta oam+OAM_X,x
        lda #TILE_SOLID         ; stands in for a tile 0 that is not blank
        sta oam+OAM_TILE,x
        inx
        inx
        inx
        inx
        bne next
        place_sprite 0, 124, 112, TILE_FIREFLY, 0
        caption 2, 1, "< WHAT IS THIS?"
        caption 8, 17, "JUST ONE SPRITE?"
        rts
.endproc

update: rts
