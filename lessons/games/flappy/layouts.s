; The screens that the course is made of. Each starts with open sky, so any one can follow any other.

        .include "flappy.inc"
        .include "layouts.inc"

.macro horizon
        tiles "jklmjklmjklmjklmjklmjklmjklmjklm"
        tiles "nopqnopqnopqnopqnopqnopqnopqnopq"
        tiles "rsturstursturstursturstursturstu"
        tiles "vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv"
        tiles "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"
        tiles "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
        tiles "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
        tiles "zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz"
.endmacro

.macro scenery pipe_palette
        paint pipe_palette, "0000000000001222"
        empty_rows 3
        tiles "                bcde            "
        tiles "                fghi            "
        tiles " bcde                           "
        tiles " fghi                           "
        empty_rows 4
        tiles "                        bcde    "
        tiles "                        fghi    "
        empty_rows 2
        tiles "        bcde                    "
        tiles "        fghi                    "
        empty_rows 5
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
        paint GREEN, "0033300000001222"
        empty_rows 2
        tiles "                         bcde   "
        tiles "                         fghi   "
        tiles "    aaaa a     aa   aaa a  a    "
        tiles "    a    a    a  a a    a a     "
        tiles "    aaa  a    a  a a    aa      "
        tiles "    a    a    a  a a    a a     "
        tiles "    a    a    a  a a    a  a    "
        tiles "    a    aaaa  aa   aaa a  a    "
        empty_rows 1
        tiles " bcde                           "
        tiles " fghi                           "
        tiles "                           bcde "
        tiles "                           fghi "
        empty_rows 3
        tiles "    PRESS A TO JOIN AND FLAP    "
        empty_rows 1
        tiles "       PRESS START TO FLY       "
        empty_rows 1
        horizon
