; The lessons' example frame, with one more tile: a round dot.

        .include "demo-loop.inc"

TILE_DOT = 96

        .segment "CHARS"
        art_at TILE_DOT
        pixels "..####.."
        pixels ".######."
        pixels "########"
        pixels "########"
        pixels "########"
        pixels "########"
        pixels ".######."
        pixels "..####.."

        .segment "CODE"
