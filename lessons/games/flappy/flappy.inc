; What the modules of Flock share.

        .include "../common/common.inc"

; The values of game_state
LOBBY  = 0
FLIGHT = 1
PAUSED = 2
RESULT = 3
REWIND = 4                      ; the world rushes past until the title is back

; Tiles; art.s draws them. The font is 32 to 95, and the scenery has the small letters.
TILE_CROWN = 1
TILE_BIRD  = 4                  ; two squares: wings up, then down
TILE_DAZED = 12
TILE_EGG   = 16
TILE_PIPE  = 20                 ; four across
TILE_RIM   = 24                 ; four across

; main.s. These three are masks, with bit 0 for the first player.
        .globalzp playing, flying, champions
        .globalzp game_state, has_adapter
        .global   player_bits, start_round, test_start

; lobby.s
        .global   enter_lobby, run_lobby

; birds.s
        .global   reset_birds, update_birds, settle_birds, draw_birds, flapping_tile
        .global   birds_x, birds_y, birds_velocity

; world.s
        .global   draw_first_screen, start_course, advance_world, start_rewind, rewind_world
        .global   queue_day, queue_dusk, new_column
        .globalzp left_layout, right_layout, waiting_layout, right_attributes, right_tiles

; scores.s
        .global   reset_scores, count_pipes, keep_best, draw_scores, draw_result
        .globalzp in_a_gap

; layouts.s and songs.s
        .global   title_layout, easy_layouts, all_layouts
        .global   lobby_song, flight_song, result_song

; routines/: each keeps X and Y
        .global   call_attr_addr, call_bird_step, call_draw_bird, call_draw_column
        .global   call_layout_ptrs, call_pick_layout, call_pipe_collision, call_pipe_select
        .global   call_pipe_x, call_pipes_passed, call_read_four, call_round_step, call_scroll_step
