; Loads the 32 colours at pointer.

        .include "wrapper.inc"

        __wrapper call_load_palette
        .importzp pointer
        __give_word palette_ptr, pointer
        __call load_palette
        __end_wrapper

        .include "load-palette/solution.s"
