; Moves all 64 sprites below the bottom of the screen.

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc hide_sprites
        lda #$FF
        ldx #0
next:   sta oam,x       ; a sprite's first byte is its y
        inx
        inx
        inx
        inx
        bne next        ; after sprite 63, X wraps to 0
        rts
.endproc
