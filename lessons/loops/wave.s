; Sixteen dots that bob, each one entry further along the same table.

        .include "../first-dot/dot.inc"

DOTS = 16

        .segment "RODATA"
wave:   .byte 4, 6, 7, 8, 8, 8, 7, 6, 4, 2, 1, 0, 0, 0, 1, 2

        .segment "CODE"
.proc setup
        .repeat ::DOTS, dot
        place_sprite dot, 19 + 14 * dot, $FF, TILE_DOT, 0
        .endrepeat
        rts
.endproc

.proc update
        .repeat ::DOTS, dot
        lda frame
        lsr a
        lsr a
        clc
        adc #dot
        and #15
        tax
        lda wave,x
        asl a                   ; four times as tall, to be easy to see
        asl a
        eor #$FF                ; a greater height is a smaller y
        sec
        adc #130
        sta oam + 4 * dot + OAM_Y
        .endrepeat
        rts
.endproc
