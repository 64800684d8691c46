; Flock: one to four birds fly between pipes, and the last one in the air wins.
; This file is the game loop, and what each state does in a frame.

        .include "flappy.inc"

        .segment "GAME_ZEROPAGE": zeropage
game_state:  .res 1
has_adapter: .res 1             ; 1 with a Four Score
playing:     .res 1
flying:      .res 1
champions:   .res 1

        .segment "RODATA"
player_bits: .byte %0001, %0010, %0100, %1000
states:      .addr run_lobby, run_flight, run_paused, run_result, run_rewind

        .segment "CODE"
.proc run_game
        jsr draw_first_screen
        jsr enter_lobby
        jsr start_frames

frame:  jsr call_read_four
        jsr find_presses
        lda #16 * PLAYERS       ; the birds' sprites
        jsr clear_sprites
        jsr run_state
        jsr finish_frame
        jmp frame
.endproc

.proc run_state
        lda game_state
        asl a
        tax
        lda states,x
        sta pointer
        lda states+1,x
        sta pointer+1
        jmp (pointer)
.endproc

; Clears Z if anybody has just pressed Start.
.proc test_start
        lda pads_pressed
        ora pads_pressed+1
        ora pads_pressed+2
        ora pads_pressed+3
        and #BUTTON_START
        rts
.endproc

.proc start_round
        lda #FLIGHT
        sta game_state
        lda playing
        sta flying
        jsr reset_birds
        jsr reset_scores
        jsr start_course
        start_song flight_song
        rts
.endproc

.proc run_flight
        jsr test_start
        beq fly
        lda #PAUSED
        sta game_state
        jmp draw

fly:    jsr advance_world
        jsr update_birds        ; leaves the birds that were hit in A
        jsr call_round_step
        jsr count_pipes
        lda champions
        beq draw
        lda #RESULT
        sta game_state
        jsr keep_best
        start_song result_song
draw:   jsr draw_birds
        jmp draw_scores
.endproc

.proc run_paused
        jsr test_start
        beq draw
        lda #FLIGHT
        sta game_state
draw:   lda #0
        sta pen_style
        banner 219, "PAUSED"    ; on the ground, where no bird can take its sprites' place
        jmp draw_birds
.endproc

.proc run_result
        jsr queue_dusk
        jsr settle_birds
        pha
        jsr draw_birds
        jsr draw_scores
        pla
        bne listen              ; the words wait until no bird shares their lines

        jsr draw_result
        lda frame_count
        and #%00110000
        beq listen
        banner 152, "PRESS"
        banner 162, "START"
listen: jsr test_start
        beq done
        lda #REWIND
        sta game_state
        jsr start_rewind
        jsr queue_day
done:   rts
.endproc

.proc run_rewind
        jsr rewind_world
        bcc done
        jsr enter_lobby
done:   rts
.endproc
