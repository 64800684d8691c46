; Reads the pad, and finds the buttons that are new.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1
pressed:  .res 1

        .include "pad.inc" ; read_pad

        .segment "CODE"
.proc poll_pad
        lda buttons     ; still the last frame's
        sta previous
        jsr read_pad
        lda previous
        eor #$FF        ; the buttons that were up...
        and buttons     ; ...and are down now
        sta pressed
        rts
.endproc
