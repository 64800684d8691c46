; Turns the pixel position in A into a tile position: A /
; 8.

        .segment "CODE"
to_tile:
        lsr a           ; A / 2
        lsr a           ; A / 4
        lsr a           ; A / 8; the remainder fell off
        rts
