; Fails the-rest: y = 0 is the top of the screen.

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc hide_sprites
        lda #0
        ldx #0
next:   sta oam,x
        inx
        inx
        inx
        inx
        bne next
        rts
.endproc
