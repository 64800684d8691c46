; A point for each pipe, the scores along the ground, and the result of a round.

        .include "flappy.inc"

        .segment "GAME_ZEROPAGE": zeropage
in_a_gap: .res 1                ; a mask: the birds that were beside a pipe a frame ago

        .segment "GAME_BSS"
birds:  .res 1                  ; a mask being built or taken apart
best:   .res 3                  ; the best score since power-on, hundreds first

        .segment "RODATA"
scores_x:  .byte 36, 92, 148, 204
crowded_y: .byte 216, 224, 216, 224
dings:     .byte 70, 62, 56, 52

        .segment "CODE"
.proc reset_scores
        ldx #PLAYERS - 1
next:   jsr clear_score
        dex
        bpl next
        lda #0
        sta in_a_gap
        sta champions
        rts
.endproc

.proc count_pipes
        lda #0
        sta birds
        ldx #PLAYERS - 1
look:   jsr is_beside_pipe
        rol birds
        dex
        bpl look

        lda birds
        jsr call_pipes_passed
        sta birds
        ldx #0
award:  lsr birds
        bcc step
        jsr call_score_inc
        lda dings,x
        jsr call_play_blip
step:   inx
        cpx #PLAYERS
        bne award
        rts
.endproc

; Sets the carry if bird X is beside a real pipe.
; Open sky has a gap whose top is 0.
.proc is_beside_pipe
        jsr call_pipe_x
        bcc done
        jsr call_pipe_select
        ldy argument
        lda (pointer),y
        cmp #1
done:   rts
.endproc

.proc keep_best
        ldx #PLAYERS - 1
next:   lda best+2              ; a long subtraction borrows if this score is the higher
        cmp ones,x
        lda best+1
        sbc tens,x
        lda best
        sbc hundreds,x
        bcs step
        lda hundreds,x
        sta best
        lda tens,x
        sta best+1
        lda ones,x
        sta best+2
step:   dex
        bpl next
        rts
.endproc

; Each score is in its bird's colours. Four scores of two digits are all the sprites that one line
; can show, so from 100 on they take two lines.
.proc draw_scores
        ldx #PLAYERS - 1
next:   lda player_bits,x
        and playing
        beq step
        lda hundreds
        ora hundreds+1
        ora hundreds+2
        ora hundreds+3
        cmp #1
        lda #219
        bcc place
        lda crowded_y,x
place:  sta pen_y
        stx pen_style
        lda scores_x,x
        sta pen_x
        lda hundreds,x
        beq short
        jsr put_digit
short:  lda tens,x
        jsr put_digit
        lda ones,x
        jsr put_digit
step:   dex
        bpl next
        rts
.endproc

.proc put_digit
        ora #'0'
        jmp put_sprite
.endproc

; Sets the carry if the mask in A has just one bird, and leaves that bird's number in X.
.proc find_only_bird
        ldx #PLAYERS - 1
next:   cmp player_bits,x
        beq done
        dex
        bpl next
        clc
done:   rts
.endproc

.proc draw_result
        lda #0
        sta pen_style
        banner 72, "BEST    "
        lda #136
        sta pen_x
        ldx #0
digit:  lda best,x
        jsr put_digit
        inx
        cpx #3
        bne digit

        lda playing
        jsr find_only_bird
        bcs alone
        lda champions
        jsr find_only_bird
        bcs winner
        banner 56, "A DRAW!"
        rts
alone:  banner 56, "GAME OVER"
        rts

winner: banner 56, "P  WINS!"
        lda #104
        sta pen_x
        inx
        txa
        dex
        jsr put_digit
        lda birds_x,x
        clc
        adc #4
        sta pen_x
        lda birds_y,x
        sec
        sbc #8
        sta pen_y
        lda #TILE_CROWN
        jmp put_sprite
.endproc
