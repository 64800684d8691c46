; Show a finished frame's sprites, and count frames.

        .include "nes.inc"

        .segment "ZEROPAGE"
frame_ready: .res 1
frame:       .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc nmi
        ; Save the registers that you use.
        ; If a frame is ready, copy oam and say so.
        ; Count the frame, ready or not.
        ; Restore the registers.
        rti
.endproc
