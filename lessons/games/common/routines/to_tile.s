; Divides A by 8.

        .include "wrapper.inc"

        __wrapper call_to_tile
        __call to_tile
        __end_wrapper

        .include "to-tile/solution.s"
