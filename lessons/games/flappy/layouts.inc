; Macros that turn a few numbers into a layout: 8 bytes of gaps, 64 of attributes and 960 of tiles.
; The gaps and the picture come from the same numbers, so what you see is what you hit.

GROUND_ROW  = 26
BIRD_MARGIN = 2                 ; the corners of a bird's box are empty, so it may dip this far in

; Background palettes
GREEN  = 1
EARTH  = 2
COPPER = 3

slot .set 0                     ; a layout has four slots, each the right half of 64 pixels

; Notes which rows of the slot are a pipe's wall, and which its rims: bit 0 stands for the top row.
.macro add_slot walls, rims
        .ident(.sprintf("walls_%d", slot)) .set walls
        .ident(.sprintf("rims_%d", slot)) .set rims
        slot .set (slot + 1) .mod 4
.endmacro

; A pipe whose gap is from tile row first_open down to the row before first_solid.
.macro pipe first_open, first_solid
        .assert first_open >= 2 && first_solid <= 22, error, "A gap must stay above the town"
        .assert slot > 0, error, "A layout must start with open_sky"
        .byte 8 * first_open - 1 - BIRD_MARGIN, 8 * first_solid + BIRD_MARGIN
        upper_rim .set 1 << (first_open - 1)
        lower_rim .set 1 << first_solid
        add_slot (upper_rim - 1) | ((1 << GROUND_ROW) - 2 * lower_rim), upper_rim | lower_rim
.endmacro

; No pipe: a gap from which a bird cannot stray.
.macro open_sky
        .byte 0, 255
        add_slot 0, 0
.endmacro

; An attribute byte: the palette of the upper two rows of a square of tiles, and of the lower two.
UPPER = %00000101
LOWER = %01010000

; Follows the four slots, and gives the 64 attribute bytes. The sky has palette 0.
.macro paint pipe_palette
        .repeat 6
            .byte 0, 0, 0, (rims_1 > 0) * pipe_palette * (UPPER + LOWER)
            .byte 0, (rims_2 > 0) * pipe_palette * (UPPER + LOWER)
            .byte 0, (rims_3 > 0) * pipe_palette * (UPPER + LOWER)
        .endrepeat
        plain  .set GREEN * UPPER + EARTH * LOWER
        change .set (pipe_palette - GREEN) * UPPER
        .byte plain, plain, plain, plain + (rims_1 > 0) * change
        .byte plain, plain + (rims_2 > 0) * change, plain, plain + (rims_3 > 0) * change
        .res 8, EARTH * (UPPER + LOWER)
        down .set 0
.endmacro

; Four tiles side by side are one number, for .dword. Its low byte is the tile on the left.
SAME   = $01010101
RISING = $03020100
PIPE   = TILE_PIPE * SAME + RISING
RIM    = TILE_RIM * SAME + RISING

; `count` rows above the ground: the four tiles to the left of each slot, and then the four that show
; in a slot where no pipe hides them.
.macro rows count, first, second, third, fourth, behind
        to_pipe .set PIPE - behind
        to_rim  .set RIM - behind
        .repeat count
            .dword first,  behind
            .dword second, behind + (walls_1 >> down & 1) * to_pipe + (rims_1 >> down & 1) * to_rim
            .dword third,  behind + (walls_2 >> down & 1) * to_pipe + (rims_2 >> down & 1) * to_rim
            .dword fourth, behind + (walls_3 >> down & 1) * to_pipe + (rims_3 >> down & 1) * to_rim
            down .set down + 1
        .endrepeat
.endmacro
