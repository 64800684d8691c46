; One tile, shown with eight different attribute bytes.

        .include "demo-loop.inc"

.proc setup
        caption 4, 8, "PALETTE"
        caption 15, 8, "0   1   2   3"
        place_sprite 0, 120, 80, TILE_SNAIL, 0
        place_sprite 1, 152, 80, TILE_SNAIL, 1
        place_sprite 2, 184, 80, TILE_SNAIL, 2
        place_sprite 3, 216, 80, TILE_SNAIL, 3
        caption 4, 17, "FLIP"
        caption 15, 17, "-   X   Y  X+Y"
        place_sprite 4, 120, 152, TILE_SNAIL, 0
        place_sprite 5, 152, 152, TILE_SNAIL, OAM_FLIP_X
        place_sprite 6, 184, 152, TILE_SNAIL, OAM_FLIP_Y
        place_sprite 7, 216, 152, TILE_SNAIL, OAM_FLIP_X | OAM_FLIP_Y
        rts
.endproc

update: rts
