; Shows a mistake: CMP replaces the borrow, so the firefly leaves by the left edge.

        .include "demo-loop.inc"

.proc setup
        caption 11, 9, "HOLD LEFT"
        place_sprite 0, 24, 112, TILE_FIREFLY, 0
        rts
.endproc

.proc update
        lda buttons
        and #BUTTON_LEFT
        beq done
        lda oam+OAM_X
        sec
        sbc #2
        cmp #0
        bcs store
        lda #0
store:  sta oam+OAM_X
done:   rts
.endproc
