; Move all 64 sprites below the bottom of the screen.

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc hide_sprites
        ; A sprite's first byte is its y.
        rts
.endproc
