; Firefly: gather 30 sparks in a night garden, and keep away from the bats and the toads.
; This file is the game loop, and what each state does in a frame.

        .include "collector.inc"

        .segment "GAME_ZEROPAGE": zeropage
game_state: .res 1

        .segment "CODE"
.proc run_game
        jsr draw_screens
        lda #1
        sta camera_page         ; the title is in the second nametable
        start_song title_song
        jsr start_frames

frame:  jsr call_read_pad
        jsr find_presses
        lda game_state
        pha
        jsr call_game_step
        pla
        cmp game_state
        beq same
        jsr enter_state
same:   lda #4                  ; sprite 0 is the firefly's
        jsr clear_sprites
        jsr run_state
        jsr finish_frame
        jmp frame
.endproc

; Does what must happen once, when game_state has just changed.
.proc enter_state
        lda game_state
        cmp #PLAY
        beq new_game
        cmp #WON
        beq won
        start_song lost_song
        rts
won:    start_song won_song
        rts

new_game:
        lda #0
        sta camera_page
        jsr reset_hero
        jsr reset_sparks
        jsr reset_bats
        jsr reset_toads
        start_song garden_song
        rts
.endproc

.proc run_state
        lda game_state
        beq run_title
        cmp #PLAY
        bne run_ending
        jsr update_hero
        jsr update_sparks
        jsr update_bats
        jsr update_toads
        jsr draw_hero
        jsr draw_bats
        jsr draw_toads
        jsr draw_sparks
        jsr draw_trail
        jsr tally_points
        jmp queue_status
.endproc

; The firefly drifts across the sky.
.proc run_title
        inc hero_x
        lda frame_count
        jsr call_bob
        clc
        adc #94
        sta hero_y
        jsr draw_hero
        jmp draw_trail
.endproc

.proc run_ending
        lda #STYLE_HERO
        sta pen_style
        lda game_state
        cmp #WON
        beq won
        banner 100, "GAME OVER"
        jmp prompt
won:    banner 100, "YOU WIN!"
        jsr draw_party

prompt: lda frame_count
        and #%00110000
        beq tally
        lda #STYLE_SPARK
        sta pen_style
        banner 124, "PRESS"
        banner 134, "START"
tally:  jsr tally_points
        jmp queue_status
.endproc

; Two rows of fireflies dance in a wave.
.proc draw_party
        ldx #11
next:   txa
        asl a
        asl a
        asl a
        adc frame_count
        jsr call_bob
        clc
        adc party_y,x
        sta pen_y
        lda party_x,x
        sta pen_x
        lda frame_count
        lsr a
        lsr a
        and #1
        clc
        adc #TILE_HERO
        jsr put_sprite
        dex
        bpl next
        rts
.endproc

        .segment "RODATA"
party_x: .byte 74, 94, 114, 134, 154, 174, 174, 154, 134, 114, 94, 74
party_y: .byte 80, 74, 70, 70, 74, 80, 146, 152, 156, 156, 152, 146
