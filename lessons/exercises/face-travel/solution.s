; Turns sprite 0 to face the way that the D-pad points.
; The tile faces right.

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
        ora #OAM_FLIP_X ; keep the other bits
        sta oam+OAM_ATTRIBUTES
not_left:
        lda buttons
        and #BUTTON_RIGHT
        beq done
        lda oam+OAM_ATTRIBUTES
        and #%10111111  ; every bit but OAM_FLIP_X
        sta oam+OAM_ATTRIBUTES
done:   rts
.endproc
