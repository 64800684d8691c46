; Leave 1 in A on a diagonal, and 2 otherwise.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc pick_speed
        ; Test each axis with one mask.
        rts
.endproc
