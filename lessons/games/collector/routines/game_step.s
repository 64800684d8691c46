; Moves game_state on.

        .include "wrapper.inc"

        __wrapper call_game_step
        .importzp game_state, sparks_left, hearts
        .import pads_pressed
        __give state, game_state
        __give pressed, pads_pressed
        __give pickups_left, sparks_left
        __give lives, hearts
        __call game_step
        __take state, game_state
        __end_wrapper

        .include "game-step/solution.s"
