; Draw player X's bird as sprites 4X to 4X + 3, or hide
; them if it is dead. Keep X.

        .include "nes.inc"

.struct Bird
        xpos  .byte
        ypos  .byte
        ; the top left quarter; the other three follow it
        tile  .byte
        alive .byte     ; 0 or 1
.endstruct

        .segment "ZEROPAGE"
scratch: .res 1         ; for your own use
bird:   .tag Bird

        .segment "OAM"
oam:    .res 256

; A macro that fills one sprite would fit here.

        .segment "CODE"
.proc draw_bird
        ; Your code goes here.
        rts
.endproc
