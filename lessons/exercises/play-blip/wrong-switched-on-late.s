; Fails heard: a channel that is off ignores the start of a note.

        .include "nes.inc"

        .segment "CODE"
.proc play_blip
        ldx #%10000011
        stx SQ1_VOL
        ldx #%00001000
        stx SQ1_SWEEP
        sta SQ1_LO
        ldx #%00010000
        stx SQ1_HI
        ldx #%00001111
        stx APUSTATUS
        rts
.endproc
