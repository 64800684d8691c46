; Fails next-page: a CLC between the two halves throws the carry away.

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
        clc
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
