; Two rows of ten sprites. The PPU shows only eight on any one line.

        .include "demo-loop.inc"

.proc setup
        caption 8, 7, "TEN ON ONE LINE"
        caption 9, 17, "TEN STAGGERED"
        .repeat 10, n
        place_sprite n, 34 + 20 * n, 80, TILE_FIREFLY, 0
        place_sprite 10 + n, 34 + 20 * n, 156 + 10 * (n & 1), TILE_FIREFLY, 0
        .endrepeat
        rts
.endproc

update: rts
