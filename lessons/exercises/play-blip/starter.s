; Play a short note. A is its period.

        .include "nes.inc"

        .segment "CODE"
.proc play_blip
        ; APUSTATUS, then the channel's four registers.
        rts
.endproc
