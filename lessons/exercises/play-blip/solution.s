; Plays a short note on the first pulse channel. A is its period: the smaller, the higher.

        .include "nes.inc"

        .segment "CODE"
.proc play_blip
        ldx #%00001111          ; all four tone channels on, so that any music plays on
        stx APUSTATUS
        ldx #%10000011          ; a square wave that fades quickly
        stx SQ1_VOL
        ldx #%00001000          ; no slide in pitch
        stx SQ1_SWEEP
        sta SQ1_LO
        ldx #%00010000          ; ten frames long; this write starts the note
        stx SQ1_HI
        rts
.endproc
