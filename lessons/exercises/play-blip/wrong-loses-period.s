; Fails pitch: A is loaded with a setting before the period is used.

        .include "nes.inc"

        .segment "CODE"
.proc play_blip
        ldx #%00001111
        stx APUSTATUS
        ldx #%10000011
        stx SQ1_VOL
        lda #%00001000
        sta SQ1_SWEEP
        sta SQ1_LO
        ldx #%00010000
        stx SQ1_HI
        rts
.endproc
