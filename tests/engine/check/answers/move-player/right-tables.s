; Right: looks each step up, with variables in BSS and DATA, and X saved in a variable.

        .segment "DATA"
buttons:  .byte 0
saved_x:  .byte 0
        .segment "BSS"
player_y: .res 1
player_x: .res 1

.macro steps name, by, limit
name:   .repeat 256, i
        .byte .max(0, .min(i + by, limit))
        .endrepeat
.endmacro

.macro step button, position, table
        lda buttons
        and #button
        beq :+
        ldx position
        lda table,x
        sta position
:
.endmacro

        .segment "RODATA"
        steps back, -2, 255
        steps down, 2, 224
        steps right, 2, 248

        .segment "CODE"
.proc move_player
        stx saved_x
        step $08, player_y, back
        step $04, player_y, down
        step $02, player_x, back
        step $01, player_x, right
        ldx saved_x
        rts
.endproc
