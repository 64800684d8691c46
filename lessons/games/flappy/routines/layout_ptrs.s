; Finds the attributes and the tiles of the layout that is coming in.

        .include "wrapper.inc"

        __wrapper call_layout_ptrs
        .importzp right_layout, right_attributes, right_tiles
        __give_word layout, right_layout
        __call layout_ptrs
        __take_word attributes_ptr, right_attributes
        __take_word tiles_ptr, right_tiles
        __end_wrapper

        .include "layout-ptrs/solution.s"
