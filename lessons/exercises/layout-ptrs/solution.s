; Finds the three parts of the layout that starts at the
; address in layout. Keeps X and Y.

.struct Layout
        gaps       .res 2 * 4
        attributes .res 8 * 8
        tiles      .res 32 * 30
.endstruct

        .segment "ZEROPAGE"
layout:         .res 2
gaps_ptr:       .res 2
attributes_ptr: .res 2
tiles_ptr:      .res 2

.macro point_at pointer, field
        lda layout
        clc
        adc #<field
        sta pointer
        lda layout+1
        ; and the carry, if the field is in the next page
        adc #>field
        sta pointer+1
.endmacro

        .segment "CODE"
.proc layout_ptrs
        point_at gaps_ptr, Layout::gaps
        point_at attributes_ptr, Layout::attributes
        point_at tiles_ptr, Layout::tiles
        rts
.endproc
