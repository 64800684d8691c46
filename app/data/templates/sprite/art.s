; Draw these in the Tiles view, or type over them: . : o # are colours 0 to 3.

        .include "art.inc"

        .export palette

        .segment "RODATA"
palette:
        .byte $0C, $0F, $2C, $30        ; the background
        .byte $0C, $0F, $2A, $3A
        .byte $0C, $0F, $27, $37
        .byte $0C, $0F, $24, $34
        .byte $0C, $0F, $28, $30        ; the sprites
        .byte $0C, $0F, $16, $30
        .byte $0C, $0F, $21, $30
        .byte $0C, $0F, $2A, $30

        .segment "CHARS"

; Tile 0 is the empty background, and tile 1 the hero. The rest are yours.
        pixels "........ ..oooo.. ........ ........ ........ ........"
        pixels "........ .oooooo. ........ ........ ........ ........"
        pixels "........ o##oo##o ........ ........ ........ ........"
        pixels "........ o#:oo#:o ........ ........ ........ ........"
        pixels "........ oooooooo ........ ........ ........ ........"
        pixels "........ oo::::oo ........ ........ ........ ........"
        pixels "........ .oo::oo. ........ ........ ........ ........"
        pixels "........ ..oooo.. ........ ........ ........ ........"

        .include "font.inc"
