; Fails tile-start: four shifts divide by 16.

        .segment "CODE"
to_tile:
        lsr a
        lsr a
        lsr a
        lsr a
        rts
