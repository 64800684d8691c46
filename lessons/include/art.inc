; Macros for drawing tiles as text. Each character is a pixel:
;
;         .  colour 0        :  colour 1        o  colour 2        #  colour 3
;
; Eight `pixels` lines make a row of tiles, numbered from left to right. Spaces only help the eye.
; Use the macros outside any .proc, in the segment that holds the tiles.
;
; Tiles may also be written as numbers, sixteen to a tile, which assemble many times faster.
; The tile editor draws in both kinds.

.ifndef ART_INC
ART_INC = 1

art_y .set 0                    ; the next line within the row of tiles

.macro art_begin
        .ifndef art_start
            art_start = *       ; tile 0
        .endif
.endmacro

; Skips ahead, so that the next tile has this number.
.macro art_at number
        art_begin
        art_room .set 16 * (number) - (* - art_start)
        .if art_y <> 0 || art_room .mod 16 <> 0
            .error "The picture before this one stops in the middle of a tile"
        .elseif art_room < 0
            .error "The picture before this one already uses this tile"
        .else
            .res art_room, 0
        .endif
.endmacro

; Each line of a tile waits in a symbol, such as art_line_0_3, until all eight are known.
.macro pixels text
        art_begin
        art_x .set 0
        art_bits .set 0         ; low byte: bit 0 of each pixel; high byte: bit 1
        .repeat .strlen(text), index
            art_pixel .set .strat(text, index)
            .if art_pixel <> ' '
                art_bits .set art_bits << 1
                .if art_pixel = ':'
                    art_bits .set art_bits | $0001
                .elseif art_pixel = 'o'
                    art_bits .set art_bits | $0100
                .elseif art_pixel = '#'
                    art_bits .set art_bits | $0101
                .elseif art_pixel <> '.'
                    .error "A pixel must be one of . : o #"
                .endif
                art_x .set art_x + 1
                .if art_x .mod 8 = 0
                    .ident(.sprintf("art_line_%d_%d", art_x / 8 - 1, art_y)) .set art_bits
                    art_bits .set 0
                .endif
            .endif
        .endrepeat
        .assert art_x .mod 8 = 0, error, "A line needs eight pixels for each tile"

        art_y .set (art_y + 1) .mod 8
        .if art_y = 0
            .repeat art_x / 8, across
                .repeat 8, down
                    .byte .lobyte(.ident(.sprintf("art_line_%d_%d", across, down)))
                .endrepeat
                .repeat 8, down
                    .byte .hibyte(.ident(.sprintf("art_line_%d_%d", across, down)))
                .endrepeat
            .endrepeat
        .endif
.endmacro

.endif
