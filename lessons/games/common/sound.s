; Music on the second pulse channel and the triangle, and thuds on the noise channel.
; The first pulse channel is left to play_blip. The APU fades each note by itself.

        .include "common.inc"
        .include "song.inc"

ALL_CHANNELS = %00001111
LONG_NOTE    = %00001000        ; in a channel's last register: let the fade end the note

        .segment "GAME_ZEROPAGE": zeropage
song:      .res 2
song_at:   .res 1               ; the offset of the next step, or 0 for silence
song_wait: .res 1

        .segment "CODE"
; Starts the song at pointer. Keeps X and Y.
.proc play_song
        lda pointer
        sta song
        lda pointer+1
        sta song+1
        lda #1
        sta song_at
        sta song_wait
        rts
.endproc

; Plays one frame of the song.
.proc step_song
        lda song_at
        beq done
        dec song_wait
        bne done
        ldy #0
        lda (song),y
        sta song_wait
        lda #ALL_CHANNELS
        sta APUSTATUS

        ldy song_at
        lda (song),y
        cmp #AGAIN
        bcc play
        bne finish
        ldy #1
play:   jsr play_melody
        iny
        jsr play_bass
        iny
        sty song_at
done:   rts
finish: lda #0
        sta song_at
        rts
.endproc

.proc play_melody
        lda (song),y
        beq done
        tax
        lda #%01000100          ; a reedy tone that fades in a third of a second
        sta SQ2_VOL
        lda #%00001000          ; no slide in pitch
        sta SQ2_SWEEP
        lda periods_low-1,x
        sta SQ2_LO
        lda periods_high-1,x
        ora #LONG_NOTE
        sta SQ2_HI
done:   rts
.endproc

; The triangle sounds an octave below the written note.
.proc play_bass
        lda (song),y
        beq done
        tax
        lda #44                 ; quarters of a frame
        sta TRI_LINEAR
        lda periods_low-1,x
        sta TRI_LO
        lda periods_high-1,x
        ora #LONG_NOTE
        sta TRI_HI
done:   rts
.endproc

; Plays a burst of noise. A is its pitch, from 0 (hiss) to 15 (rumble), and Y how slowly it fades,
; from 0 to 15. Keeps X.
.proc play_noise
        sta NOISE_LO
        sty NOISE_VOL
        lda #LONG_NOTE
        sta NOISE_HI
        rts
.endproc

; A note's period is 1,789,773 / (16 * its frequency) - 1. Each octave up halves the first term.
.macro period_bytes shift, n1, n2, n3
        .byte <(((2 * n1 >> octave) - 1) / 2 >> shift)
        .byte <(((2 * n2 >> octave) - 1) / 2 >> shift)
        .byte <(((2 * n3 >> octave) - 1) / 2 >> shift)
.endmacro
.macro period_table shift
        .repeat 5, index
            octave .set index
            period_bytes shift, 1710, 1614, 1524
            period_bytes shift, 1438, 1357, 1281
            period_bytes shift, 1209, 1141, 1077
            period_bytes shift, 1017, 960, 906
        .endrepeat
.endmacro

        .segment "RODATA"
periods_low:  period_table 0
periods_high: period_table 8
