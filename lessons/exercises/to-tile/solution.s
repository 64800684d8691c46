; Turns the pixel position in A into a tile position: A / 8.

        .segment "CODE"
to_tile:
        lsr a
        lsr a
        lsr a
        rts
