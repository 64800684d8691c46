; Two dots gain 1 in every frame. One wraps, and one stops. Any button starts them again.

        .include "../first-dot/dot.inc"

UPPER = oam + OAM_X
LOWER = oam + 4 + OAM_X

        .segment "CODE"
.proc setup
        caption 2, 8, "WRAPS FROM 255 TO 0"
        caption 2, 16, "STOPS AT THE EDGE"
        caption 2, 25, "ANY BUTTON STARTS AGAIN"
        place_sprite 0, 0, 80, TILE_DOT, 0
        place_sprite 1, 0, 144, TILE_DOT, 0
        rts
.endproc

.proc update
        inc UPPER
        lda LOWER
        cmp #248                ; any further, and the dot would be cut off
        bcs stopped
        inc LOWER
stopped:
        lda pressed
        beq done
        lda #0
        sta UPPER
        sta LOWER
done:   rts
.endproc
