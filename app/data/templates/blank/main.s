; Tile 0 covers the screen. Draw in tiles.chr to see it.

        .include "nes.inc"

        .export setup, update, palette
        .import oam
        .importzp buttons, frame

        .segment "CODE"

; Runs once, with rendering off.
.proc setup
        rts
.endproc

; Runs in every frame, after the pad is read.
.proc update
        rts
.endproc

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
        .incbin "tiles.chr"
