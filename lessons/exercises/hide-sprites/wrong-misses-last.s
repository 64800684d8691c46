; Fails last-sprite: it stops when X reaches 252.

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc hide_sprites
        lda #$FF
        ldx #0
next:   sta oam,x
        inx
        inx
        inx
        inx
        cpx #252
        bne next
        rts
.endproc
