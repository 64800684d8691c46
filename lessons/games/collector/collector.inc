; What the modules of Firefly share.

        .include "../common/common.inc"

; The values of game_state
TITLE = 0
PLAY  = 1
WON   = 2
LOST  = 3

SPARKS_TO_WIN = 30

; Tiles; art.s draws them, and the font is 32 to 95
TILE_HERO    = 1                ; two frames
TILE_TRAIL   = 3                ; three sizes
TILE_SPARK   = 6                ; two frames
TILE_BURST   = 8                ; two frames
TILE_BAT     = 10               ; two frames of two tiles
TILE_HEART   = 14               ; full, then empty
TILE_METER   = 16               ; five steps from empty to full
TILE_TOAD    = 24               ; two squares: sitting, then leaping
TILE_SCENERY = 128

; Sprite palettes
STYLE_HERO  = 0
STYLE_SPARK = 1
STYLE_BAT   = 2
STYLE_TOAD  = 3

; main.s
        .globalzp game_state

; hero.s
        .global   reset_hero, update_hero, draw_hero, draw_trail, hurt_hero
        .globalzp hero_x, hero_y, hearts, shield

; sparks.s
        .global   reset_sparks, update_sparks, draw_sparks, tally_points
        .globalzp sparks_left, glow

; bats.s and toads.s
        .global   reset_bats, update_bats, draw_bats
        .global   reset_toads, update_toads, draw_toads, toads_cell

; garden.s, status.s and songs.s
        .global   draw_screens, garden_map, queue_status
        .global   title_song, garden_song, won_song, lost_song

; routines/: each keeps X and Y
        .global   call_abs_diff, call_add_sat, call_boxes_overlap, call_draw_player
        .global   call_game_step, call_grid_step, call_in_range, call_move_player
        .global   call_read_pad, call_set_start, call_signed_ge, call_sub_floor
