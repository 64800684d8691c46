; A sprite shows one line below its stored y. The boxes in the background start on line 120.

        .include "demo-loop.inc"

.proc setup
        caption 4, 12, "Y = 120"
        caption 21, 12, "Y = 119"
        lda #>(NAMETABLE_0 + 32 * 15)
        sta PPUADDR
        lda #<(NAMETABLE_0 + 32 * 15)
        sta PPUADDR
        ldx #0
next:   lda boxes,x
        sta PPUDATA
        inx
        cpx #32
        bne next
        place_sprite 0, 48, 120, TILE_SOLID, 2
        place_sprite 1, 64, 120, TILE_SOLID, 2
        place_sprite 2, 184, 119, TILE_SOLID, 2
        place_sprite 3, 200, 119, TILE_SOLID, 2
        rts
.endproc

update: rts

boxes:  .byte 0, 0, 0, 0, 6, 6, 0, 6, 0, 6, 6, 0, 0, 0, 0, 0
        .byte 0, 0, 0, 0, 0, 6, 6, 0, 6, 0, 6, 6, 0, 0, 0, 0
