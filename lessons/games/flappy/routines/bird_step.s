; Moves bird X, with its new presses in A. Sets the carry if it is on the ground.

        .include "wrapper.inc"

        __wrapper call_bird_step
        .import birds_y, birds_velocity
        __give bird_y, {birds_y,x}
        __give velocity, {birds_velocity,x}
        __give pressed, wrapper_a
        __call bird_step
        __take bird_y, {birds_y,x}
        __take velocity, {birds_velocity,x}
        __end_wrapper

        .include "bird-step/solution.s"
