; Shows the eight bits of `buttons` as lamps.

        .include "demo-loop.inc"

.proc setup
        caption 12, 8, "BUTTONS"
        caption 5, 12, "7  6  5  4  3  2  1  0"
        caption 5, 17, "A  B SEL ST U  D  L  R"
        .repeat 8, n
        place_sprite n, 40 + 24 * n, 114, TILE_BOX, 1
        .endrepeat
        rts
.endproc

.proc update
        ldx #0
        lda buttons
next:   ldy #TILE_BOX
        asl a
        bcc draw
        ldy #TILE_SPARK
draw:   pha
        tya
        sta oam+OAM_TILE,x
        pla
        inx
        inx
        inx
        inx
        cpx #4 * 8
        bne next
        rts
.endproc
