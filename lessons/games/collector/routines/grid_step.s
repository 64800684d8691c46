; Moves toad X one cell in direction A, if the garden lets it.

        .include "wrapper.inc"

        __wrapper call_grid_step
        .import toads_cell, garden_map
        __give cell, {toads_cell,x}
        __give direction, wrapper_a
        __give map_ptr, #<garden_map
        __give map_ptr+1, #>garden_map
        __call grid_step
        __take cell, {toads_cell,x}
        __end_wrapper

        .include "grid-step/solution.s"
