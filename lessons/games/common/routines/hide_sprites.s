; Hides every sprite of the game's page.

        .include "wrapper.inc"

        __wrapper call_hide_sprites
        .import sprite_page
        __call hide_sprites
        .repeat 64, sprite
        __take oam+4*sprite, sprite_page+4*sprite
        .endrepeat
        __end_wrapper

        .include "hide-sprites/solution.s"
