; Fails fades: bit 5 holds the note for ever.

        .include "nes.inc"

        .segment "CODE"
.proc play_blip
        ldx #%00001111
        stx APUSTATUS
        ldx #%10100011
        stx SQ1_VOL
        ldx #%00001000
        stx SQ1_SWEEP
        sta SQ1_LO
        ldx #%00010000
        stx SQ1_HI
        rts
.endproc
