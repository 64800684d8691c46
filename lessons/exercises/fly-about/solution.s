; A whole game loop: from the pad to the picture.

        .include "nes.inc"

        .segment "ZEROPAGE"
player_x:    .res 1
player_y:    .res 1
buttons:     .res 1
frame_ready: .res 1

        .segment "OAM"
oam:    .res 256

        .include "mover.inc" ; move_player

        .segment "CODE"
.proc fly_about
        lda #124
        sta player_x
        lda #112
        sta player_y
        lda #0
        sta frame_ready ; before the NMI can look
        jsr hide_sprites
        lda #CTRL_NMI
        sta PPUCTRL
        lda #MASK_SHOW_ALL
        sta PPUMASK
loop:   jsr read_pad    ; first, so that a press
        jsr move_player ; shows in the next picture
        jsr draw_player
        jsr end_frame
        jmp loop
.endproc

.proc nmi
        pha
        lda frame_ready
        beq done        ; never show half a frame
        lda #0
        sta frame_ready
        sta OAMADDR
        lda #>oam
        sta OAMDMA
done:   pla
        rti
.endproc

.proc end_frame
        inc frame_ready
wait:   lda frame_ready
        bne wait
        rts
.endproc

.proc read_pad
        lda #1
        sta JOYPAD1
        lda #0
        sta JOYPAD1
        ldx #8
next:   lda JOYPAD1
        lsr a
        rol buttons
        dex
        bne next
        rts
.endproc

; Fills all of oam, so that no byte is left as junk.
.proc hide_sprites
        lda #$FF
        ldx #0
next:   sta oam,x
        inx
        bne next
        rts
.endproc

.proc draw_player
        lda player_y
        sta oam+OAM_Y
        lda #1
        sta oam+OAM_TILE
        lda #0
        sta oam+OAM_ATTRIBUTES
        lda player_x
        sta oam+OAM_X
        rts
.endproc
