; Fails turns-right: AND with the bit itself keeps that bit and clears the rest.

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
        lda oam+OAM_ATTRIBUTES
        ora #OAM_FLIP_X
        sta oam+OAM_ATTRIBUTES
not_left:
        lda buttons
        and #BUTTON_RIGHT
        beq done
        lda oam+OAM_ATTRIBUTES
        and #OAM_FLIP_X
        sta oam+OAM_ATTRIBUTES
done:   rts
.endproc
