; The title screen. Each pad has an egg: A hatches it, B goes back in, and Start begins the round.

        .include "flappy.inc"

PERCH_Y = 112

        .segment "RODATA"
perches_x: .byte 72, 104, 136, 168
chirps:    .byte 106, 94, 84, 70

        .segment "CODE"
.proc enter_lobby
        lda #LOBBY
        sta game_state
        start_song lobby_song
        rts
.endproc

.proc run_lobby
        ldx #1                  ; the last player: two ports have two pads
        lda has_adapter
        beq next
        ldx #PLAYERS - 1
next:   jsr join_or_leave
        jsr draw_perch
        dex
        bpl next

        jsr test_start
        beq done
        jsr start_round
done:   rts
.endproc

; Whoever presses Start joins too, so one press is enough to fly alone.
.proc join_or_leave
        lda pads_pressed,x
        and #BUTTON_A | BUTTON_START
        bne join
        lda pads_pressed,x
        and #BUTTON_B
        beq done
        lda player_bits,x
        eor #$FF
        and playing
        sta playing
done:   rts

join:   lda player_bits,x
        ora playing
        sta playing
        lda chirps,x
        jmp call_play_blip
.endproc

.proc draw_perch
        lda perches_x,x
        sta birds_x,x
        lda #PERCH_Y + 8
        sta birds_y,x
        lda player_bits,x
        and playing
        bne bird
        lda #TILE_EGG
        bne draw

bird:   lda perches_x,x
        clc
        adc frame_count         ; each bird bobs in its own time
        jsr call_bob
        clc
        adc #PERCH_Y
        sta birds_y,x
        jsr flapping_tile
draw:   ldy #1
        jmp call_draw_bird
.endproc
