; Toads live on the garden's grid. Each sits for a while and then leaps to an open cell beside it.

        .include "collector.inc"

TOADS       = 3
LEAP_FRAMES = 16                ; a pixel a frame crosses one cell

        .segment "GAME_BSS"
toads_cell: .res TOADS          ; where it is going
toads_x:    .res TOADS          ; where it is
toads_y:    .res TOADS
toads_wait: .res TOADS          ; frames until its next leap
toads_lift: .res TOADS          ; how far it is off the ground

        .segment "RODATA"
homes:  .byte $52, $B4, $9D     ; a cell's row and column are its two hexadecimal digits
rests:  .byte 70, 55, 40

        .segment "CODE"
.proc reset_toads
        ldx #TOADS - 1
next:   lda homes,x
        sta toads_cell,x
        and #$F0
        sta toads_y,x
        jsr cell_x
        sta toads_x,x
        lda rests,x
        sta toads_wait,x
        dex
        bpl next
        rts
.endproc

; Leaves in A the x of toad X's cell.
.proc cell_x
        lda toads_cell,x
        .repeat 4
        asl a
        .endrepeat
        rts
.endproc

; Moves a coordinate one pixel towards A, and lifts the toad in an arc while it is on the way.
.macro approach coordinate
        .local less, lift, there
        cmp coordinate,x
        beq there
        bcc less
        inc coordinate,x
        bcs lift
less:   dec coordinate,x
lift:   lda coordinate,x
        and #LEAP_FRAMES - 1
        tay
        lda arc,y
        sta toads_lift,x
there:
.endmacro

.proc update_toads
        ldx #TOADS - 1
next:   dec toads_wait,x
        bne glide
        lda rests,x
        sta toads_wait,x
        jsr random_byte
        and #3
        jsr call_grid_step

glide:  lda #0
        sta toads_lift,x
        jsr cell_x
        approach toads_x
        lda toads_cell,x
        and #$F0
        approach toads_y

        lda toads_y,x           ; the middle 8 by 8 pixels hurt
        clc
        adc #4
        tay
        lda toads_x,x
        clc
        adc #4
        jsr hurt_hero
        dex
        bpl next
        rts
.endproc

.proc draw_toads
        lda #STYLE_TOAD
        sta pen_style
        ldx #TOADS - 1
next:   lda toads_x,x
        sta pen_x
        lda toads_y,x
        sec
        sbc toads_lift,x
        sta pen_y
        lda #TILE_TOAD
        ldy toads_lift,x
        beq draw
        lda #TILE_TOAD + 4
draw:   jsr put_square
        dex
        bpl next
        rts
.endproc

        .segment "RODATA"
arc:    .byte 0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 5, 4, 4, 3, 2, 1
