; A title, a row of flowers and the attributes that colour them and the wall.

.proc draw_scene
        caption 9, 10, "A NIGHT GARDEN"

        lda #>(NAMETABLE_0 + 32 * 23)
        sta PPUADDR
        lda #<(NAMETABLE_0 + 32 * 23)
        sta PPUADDR
        ldx #10
        ldy #0
        lda #TILE_FLOWER
flower: sty PPUDATA
        sty PPUDATA
        sta PPUDATA
        dex
        bne flower

        lda #>(ATTRIBUTES_0 + 40)
        sta PPUADDR
        lda #<(ATTRIBUTES_0 + 40)
        sta PPUADDR
        ldx #24
next:   lda #%01010101          ; palette 1 for the wall
        cpx #17
        bcc store
        lda #%11111111          ; palette 3 for the flowers
store:  sta PPUDATA
        dex
        bne next
        rts
.endproc
