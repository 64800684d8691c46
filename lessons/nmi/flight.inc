; A firefly at the left of the screen, under a caption.

.proc set_up_sprite
        caption 8, 9, "FLY, FIREFLY, FLY"
        lda #112
        sta oam+OAM_Y
        lda #TILE_FIREFLY
        sta oam+OAM_TILE
        lda #0
        sta oam+OAM_ATTRIBUTES
        sta oam+OAM_X
        rts
.endproc
