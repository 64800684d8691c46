; Plays a short note on the first pulse channel. A is its
; period: the smaller, the higher.

        .include "nes.inc"

        .segment "CODE"
.proc play_blip
        ldx #%00001111  ; leave the music's channels on
        stx APUSTATUS
        ldx #%10000011  ; square, ends, fades quickly
        stx SQ1_VOL
        ldx #%00001000  ; no slide in pitch
        stx SQ1_SWEEP
        sta SQ1_LO
        ldx #%00010000  ; 10 frames; this starts the note
        stx SQ1_HI
        rts
.endproc
