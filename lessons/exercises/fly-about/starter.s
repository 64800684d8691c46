; A whole game loop: from the pad to the picture.

        .include "nes.inc"

        .segment "ZEROPAGE"
player_x:    .res 1
player_y:    .res 1
buttons:     .res 1
frame_ready: .res 1

        .segment "OAM"
oam:    .res 256

        .include "mover.inc" ; move_player

        .segment "CODE"
; The reset code jumps here, with the picture off.
.proc fly_about
        ; Set up, and switch on.
loop:
        ; Read, move, draw, and end the frame.
        jmp loop
.endproc

; The NMI vector points here.
.proc nmi
        rti
.endproc

; Put your other routines here.
