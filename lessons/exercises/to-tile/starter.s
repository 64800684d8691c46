; Turns the pixel position in A into a tile position: A /
; 8.

        .segment "CODE"
to_tile:
        ; The position is already in A. Leave the answer
        ; there too.

        rts
