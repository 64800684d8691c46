; The sparks to gather. Each one feeds the firefly's glow, which fades all the time, and the brighter
; the glow, the more a spark is worth: so it pays to hurry.

        .include "collector.inc"

SPARKS       = 3                ; on the screen at once
GLOW_A_SPARK = 56
BURST_FRAMES = 16
ELBOW_ROOM   = 32               ; a new spark is at least this far to one side of the firefly

        .segment "GAME_ZEROPAGE": zeropage
sparks_left: .res 1
glow:        .res 1

        .segment "GAME_BSS"
sparks_x:    .res SPARKS        ; 0 when the slot is empty
sparks_y:    .res SPARKS
unlit:       .res 1             ; how many are still to appear
points_owed: .res 1
burst_x:     .res 1
burst_y:     .res 1
burst_timer: .res 1

        .segment "CODE"
.proc reset_sparks
        lda #SPARKS_TO_WIN
        sta sparks_left
        sta unlit
        lda #0
        sta glow
        sta points_owed
        sta burst_timer
        ldx #SPARKS - 1
next:   sta sparks_x,x
        dex
        bpl next
        ldx #0
        jmp clear_score
.endproc

.proc update_sparks
        lda frame_count
        and #1
        tay
        lda glow
        jsr call_sub_floor      ; one step in every other frame
        sta glow

        ldx #SPARKS - 1
next:   lda sparks_x,x
        bne lit
        jsr try_to_light
        jmp step
lit:    ldy sparks_y,x
        jsr call_boxes_overlap
        bcc step
        jsr gather
step:   dex
        bpl next
        rts
.endproc

.macro require_range low, high, otherwise
        ldy #low
        sty argument
        ldy #high
        sty argument+1
        jsr call_in_range
        bcc otherwise
.endmacro

; Tries one random place for spark X. If it will not do, the next frame tries another: a loop here
; could run for longer than a frame.
.proc try_to_light
        lda unlit
        beq done
        jsr random_byte
        sta sparks_y,x
        require_range 48, 208, done
        jsr random_byte
        sta sparks_x,x
        require_range 16, 232, refuse
        lda sparks_x,x
        ldy hero_x
        jsr call_abs_diff
        cmp #ELBOW_ROOM
        bcc refuse
        dec unlit
done:   rts
refuse: lda #0
        sta sparks_x,x
        rts
.endproc

.proc gather
        lda sparks_x,x
        sta burst_x
        lda sparks_y,x
        sta burst_y
        lda #BURST_FRAMES
        sta burst_timer
        lda #0
        sta sparks_x,x
        dec sparks_left

        lda glow
        ldy #GLOW_A_SPARK
        jsr call_add_sat
        sta glow
        jsr call_to_tile        ; a point for each 8 of glow
        clc
        adc points_owed
        sta points_owed

        lda glow                ; the brighter, the higher the note
        eor #$FF
        lsr a
        lsr a
        clc
        adc #52
        jmp call_play_blip
.endproc

; Moves one point a frame into the score, so that its digits roll.
.proc tally_points
        lda points_owed
        beq done
        dec points_owed
        ldx #0
        jsr call_score_inc
done:   rts
.endproc

.proc draw_sparks
        lda #STYLE_SPARK
        sta pen_style
        ldx #SPARKS - 1
next:   lda sparks_x,x
        beq step
        sta pen_x
        clc
        adc frame_count         ; each spark keeps its own time
        pha
        jsr call_bob
        lsr a
        clc
        adc sparks_y,x
        sec
        sbc #2
        sta pen_y
        pla
        and #%00001000
        cmp #%00001000
        lda #TILE_SPARK
        adc #0
        jsr put_sprite
step:   dex
        bpl next
        ; falls through
.endproc

.proc draw_burst
        lda burst_timer
        beq done
        dec burst_timer
        lda burst_x
        sta pen_x
        lda burst_y
        sta pen_y
        lda #BURST_FRAMES / 2
        cmp burst_timer
        lda #TILE_BURST
        adc #0                  ; the second frame for the second half
        jsr put_sprite
done:   rts
.endproc
