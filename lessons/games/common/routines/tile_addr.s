; Sets ppu_address to the tile in column X and row Y.

        .include "wrapper.inc"

        __wrapper call_tile_addr
        .importzp ppu_address
        __give column, wrapper_x
        __give row, wrapper_y
        __call tile_addr
        __take_word address, ppu_address
        __end_wrapper

        .include "tile-addr/solution.s"
