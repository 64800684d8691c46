; The firefly, its trail of light and its three hearts.

        .include "collector.inc"

SHIELD_FRAMES = 120
HISTORY       = 16              ; a power of two, so that AND wraps an index

        .segment "GAME_ZEROPAGE": zeropage
hero_x: .res 1
hero_y: .res 1
hearts: .res 1
shield: .res 1                  ; frames for which nothing can hurt it

        .segment "GAME_BSS"
past_x: .res HISTORY            ; where it has been, by frame_count
past_y: .res HISTORY

        .segment "CODE"
.proc reset_hero
        jsr call_set_start
        lda #3
        sta hearts
        lda #0
        sta shield
        ldx #HISTORY - 1
next:   jsr remember
        dex
        bpl next
        rts
.endproc

.proc remember
        lda hero_x
        sta past_x,x
        lda hero_y
        sta past_y,x
        rts
.endproc

.proc update_hero
        lda shield
        ldy #1
        jsr call_sub_floor
        sta shield
        jmp call_move_player
.endproc

; Takes a heart if the firefly touches the box at x = A, y = Y. Keeps X.
.proc hurt_hero
        jsr call_boxes_overlap
        bcc done
        lda shield
        bne done
        dec hearts
        lda #SHIELD_FRAMES
        sta shield
        lda #0
        sta glow
        lda #12
        ldy #6
        jmp play_noise
done:   rts
.endproc

.proc draw_hero
        lda shield
        and #%00000100          ; it blinks while it is shielded
        bne done
        jsr call_draw_player
        lda sprite_page+OAM_Y
        jsr claim_lines
        lda frame_count
        and #%00000100
        beq done
        inc sprite_page+OAM_TILE        ; wings down
done:   rts
.endproc

.proc draw_trail
        lda frame_count
        and #HISTORY - 1
        tax
        jsr remember
        lda #STYLE_HERO
        sta pen_style
        lda #TILE_TRAIL
        jsr put_trail
        lda #TILE_TRAIL + 1
        jsr put_trail
        lda #TILE_TRAIL + 2
        ; falls through
.endproc

; Steps X four frames into the past, and draws tile A where the firefly was then.
.proc put_trail
        pha
        txa
        sec
        sbc #4
        and #HISTORY - 1
        tax
        lda past_x,x
        sta pen_x
        lda past_y,x
        sta pen_y
        pla
        jmp put_sprite
.endproc
