; Macros that turn a few numbers into a layout: 8 bytes of gaps, 64 of attributes and 960 of tiles.
; The gaps and the picture come from the same numbers, so what you see is what you hit.

GROUND_ROW  = 26
BIRD_MARGIN = 2                 ; the corners of a bird's box are empty, so it may dip this far in

; Background palettes
GREEN  = 1
COPPER = 3

slot .set 0                     ; a layout has four slots, each the right half of 64 pixels

.macro add_slot first_open, first_solid
        .ident(.sprintf("open_%d", slot)) .set first_open
        .ident(.sprintf("solid_%d", slot)) .set first_solid
        slot .set (slot + 1) .mod 4
.endmacro

; A pipe whose gap is from tile row first_open down to the row before first_solid.
.macro pipe first_open, first_solid
        .assert first_open >= 2 && first_solid <= 22, error, "A gap must stay above the town"
        .byte 8 * first_open - 1 - BIRD_MARGIN, 8 * first_solid + BIRD_MARGIN
        add_slot first_open, first_solid
.endmacro

; No pipe: a gap from which a bird cannot stray.
.macro open_sky
        .byte 0, 255
        add_slot 0, 0
.endmacro

; Sets `open` and `solid` for a tile, and `piped` to whether it is in a pipe's column.
.macro look_at column, row
        open  .set .ident(.sprintf("open_%d", (column) / 8))
        solid .set .ident(.sprintf("solid_%d", (column) / 8))
        piped .set ((column) & 4) && open && (row) < GROUND_ROW
.endmacro

; Follows the four slots. `bands` has the palette of each two rows of the picture behind the pipes.
.macro paint pipe_palette, bands
        .repeat 64, square
            attribute .set 0
            .repeat 2, half
                look_at 4 * (square .mod 8), 4 * (square / 8) + 2 * half
                .if piped
                    palette .set pipe_palette
                .else
                    palette .set .strat(bands, 2 * (square / 8) + half) - '0'
                .endif
                attribute .set attribute | (palette * %0101) << (4 * half)
            .endrepeat
            .byte attribute
        .endrepeat
        down .set 0
.endmacro

; One of the 30 rows of the picture. A character's code is its tile.
.macro tiles text
        .repeat 8, group
            look_at 4 * group, down
            .if !piped
                .repeat 4, across
                    .byte .strat(text, 4 * group + across)
                .endrepeat
            .elseif down = open - 1 || down = solid
                .byte TILE_RIM, TILE_RIM + 1, TILE_RIM + 2, TILE_RIM + 3
            .elseif down < open || down > solid
                .byte TILE_PIPE, TILE_PIPE + 1, TILE_PIPE + 2, TILE_PIPE + 3
            .else
                .byte "    "
            .endif
        .endrepeat
        down .set down + 1
.endmacro

.macro empty_rows count
        .repeat count
            tiles "                                "
        .endrepeat
.endmacro
