; Right: one loop over both axes, with tables, and X and Y saved on the stack.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
buttons:  .res 1

        .segment "RODATA"
less:   .byte $02, $08
more:   .byte $01, $04
limit:  .byte 248, 224

        .segment "CODE"
move_player:
        txa
        pha
        tya
        pha
        ldx #1
@axis:  ldy player_x,x
        lda buttons
        and less,x
        beq :+
        tya
        beq :+
        dey
        beq :+
        dey
:       lda buttons
        and more,x
        beq @store
        iny
        iny
        tya
        cmp limit,x
        bcc @store
        ldy limit,x
@store: sty player_x,x
        dex
        bpl @axis
        pla
        tay
        pla
        tax
        rts
