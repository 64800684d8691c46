; What the shared modules offer to a game. A .global name is exported by the module that defines it
; and imported by the others.

        .include "nes.inc"

; system.s
        .global   run_game                  ; each game defines this
        .global   start_frames, finish_frame, random_byte
        .globalzp frame_count, lag_frames, camera_x, camera_page, random_seed
        .globalzp pointer, argument, wrapper_a, wrapper_x, wrapper_y

; queue.s
        .global   queue_across, queue_down, queue_byte, flush_queue
        .globalzp ppu_address

; sprites.s
        .global   sprite_page, clear_sprites, claim_lines, put_sprite, put_square, put_text
        .globalzp pen_x, pen_y, pen_style

; players.s
        .global   pads_held, pads_before, pads_pressed, find_presses
        .global   hundreds, tens, ones, clear_score

; sound.s
        .global   play_song, step_song, play_noise

; routines/: each keeps X and Y
        .global   call_bob                  ; A = phase -> A
        .global   call_hide_sprites
        .global   call_load_palette         ; pointer
        .global   call_new_presses          ; X = player -> A
        .global   call_play_blip            ; A = period
        .global   call_rand8                ; -> A
        .global   call_score_inc            ; X = player
        .global   call_tile_addr            ; X = column, Y = row -> ppu_address
        .global   call_to_tile              ; A -> A

PLAYERS = 4

.macro set_word variable, value
        lda #<(value)
        sta variable
        lda #>(value)
        sta variable+1
.endmacro

; Draws a line of sprites in the middle of the screen. The PPU shows only eight on a line.
.macro banner top, text
        .local letters
        .pushseg
        .segment "RODATA"
letters: .byte text, 0
        .popseg
        set_word pointer, letters
        lda #128 - 4 * .strlen(text)
        sta pen_x
        lda #top
        sta pen_y
        jsr put_text
.endmacro

.macro start_song song
        set_word pointer, song
        jsr play_song
.endmacro
