; Turn sprite 0 to face the way that the D-pad points. The
; tile faces right.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc face_travel
        lda buttons
        and #BUTTON_LEFT
        beq not_left
        ; Set the OAM_FLIP_X bit of sprite 0's attributes.
not_left:
        lda buttons
        and #BUTTON_RIGHT
        beq done
        ; Clear that bit.
done:   rts
.endproc
