; Find the three parts of the layout that starts at the
; address in layout. Keep X and Y.
; There are two faults.

.struct Layout
        gaps       .res 4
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
        sta pointer+1
.endmacro

        .segment "CODE"
.proc layout_ptrs
        point_at gaps_ptr, Layout::gaps
        point_at attributes_ptr, Layout::attributes
        point_at tiles_ptr, Layout::tiles
        rts
.endproc
