; The screens that the course is made of. Each starts with open sky, so any one can follow any other.

        .include "flappy.inc"
        .include "layouts.inc"

; A character's code is its tile.
SKY        = ' ' * SAME
CLOUD_TOP  = 'b' * SAME + RISING
CLOUD_BASE = 'f' * SAME + RISING
ROOFS      = 'j' * SAME + RISING
HOUSES     = 'n' * SAME + RISING
BUSH_TOPS  = 'r' * SAME + RISING
BUSHES     = 'v' * SAME

.macro horizon
        rows 1, ROOFS,      ROOFS,      ROOFS,      ROOFS,      ROOFS
        rows 1, HOUSES,     HOUSES,     HOUSES,     HOUSES,     HOUSES
        rows 1, BUSH_TOPS,  BUSH_TOPS,  BUSH_TOPS,  BUSH_TOPS,  BUSH_TOPS
        rows 1, BUSHES,     BUSHES,     BUSHES,     BUSHES,     BUSHES
        .byte "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"
        .byte "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
        .byte "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
        .byte "zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz"
.endmacro

.macro scenery pipe_palette
        paint pipe_palette
        rows 3, SKY,        SKY,        SKY,        SKY,        SKY
        rows 1, SKY,        SKY,        CLOUD_TOP,  SKY,        SKY
        rows 1, SKY,        SKY,        CLOUD_BASE, SKY,        SKY
        rows 1, CLOUD_TOP,  SKY,        SKY,        SKY,        SKY
        rows 1, CLOUD_BASE, SKY,        SKY,        SKY,        SKY
        rows 4, SKY,        SKY,        SKY,        SKY,        SKY
        rows 1, SKY,        SKY,        SKY,        CLOUD_TOP,  SKY
        rows 1, SKY,        SKY,        SKY,        CLOUD_BASE, SKY
        rows 2, SKY,        SKY,        SKY,        SKY,        SKY
        rows 1, SKY,        CLOUD_TOP,  SKY,        SKY,        SKY
        rows 1, SKY,        CLOUD_BASE, SKY,        SKY,        SKY
        rows 5, SKY,        SKY,        SKY,        SKY,        SKY
        horizon
.endmacro

        .segment "RODATA"
easy_layouts:
        .addr gates, dip, climb, hall
        .addr gates, dip, climb, hall

all_layouts:
        .addr dip, climb, hall, stairs_up
        .addr stairs_down, needles, tunnel, swoop

gates:  open_sky
        pipe 8, 19
        open_sky
        pipe 7, 18
        scenery GREEN

dip:    open_sky
        pipe 6, 16
        open_sky
        pipe 12, 22
        scenery GREEN

climb:  open_sky
        pipe 11, 21
        open_sky
        pipe 5, 15
        scenery GREEN

hall:   open_sky
        pipe 7, 19
        pipe 8, 19
        pipe 7, 19
        scenery GREEN

stairs_up:
        open_sky
        pipe 12, 22
        pipe 9, 19
        pipe 6, 16
        scenery COPPER

stairs_down:
        open_sky
        pipe 4, 14
        pipe 7, 17
        pipe 10, 20
        scenery COPPER

needles:
        open_sky
        pipe 13, 21
        open_sky
        pipe 6, 14
        scenery COPPER

tunnel: open_sky
        pipe 9, 19
        pipe 10, 18
        pipe 9, 19
        scenery COPPER

swoop:  open_sky
        pipe 6, 16
        pipe 9, 19
        pipe 6, 16
        scenery COPPER

title_layout:
        open_sky
        open_sky
        open_sky
        open_sky
        .res 8, 0               ; the attributes
        .res 8, COPPER * (UPPER + LOWER)
        .res 8, COPPER * UPPER
        .res 24, 0
        .res 8, GREEN * UPPER + EARTH * LOWER
        .res 8, EARTH * (UPPER + LOWER)
        .byte "                                "
        .byte "                                "
        .byte "                         bcde   "
        .byte "                         fghi   "
        .byte "    aaaa a     aa   aaa a  a    "
        .byte "    a    a    a  a a    a a     "
        .byte "    aaa  a    a  a a    aa      "
        .byte "    a    a    a  a a    a a     "
        .byte "    a    a    a  a a    a  a    "
        .byte "    a    aaaa  aa   aaa a  a    "
        .byte "                                "
        .byte " bcde                           "
        .byte " fghi                           "
        .byte "                           bcde "
        .byte "                           fghi "
        .byte "                                "
        .byte "                                "
        .byte "                                "
        .byte "    PRESS A TO JOIN AND FLAP    "
        .byte "                                "
        .byte "       PRESS START TO FLY       "
        .byte "                                "
        horizon
