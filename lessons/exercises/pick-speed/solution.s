; Leaves in A the step for each axis: 1 on a diagonal.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "CODE"
.proc pick_speed
        lda buttons
        and #BUTTON_UP | BUTTON_DOWN
        beq straight    ; nothing vertical
        lda buttons
        and #BUTTON_LEFT | BUTTON_RIGHT
        beq straight    ; nothing horizontal
        lda #1
        rts
straight:
        lda #2
        rts
.endproc
