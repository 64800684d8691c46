; Fails turns-right: this mask keeps bit 6 and clears all the others.

        .include "nes.inc"

        .segment "ZEROPAGE"
buttons: .res 1
look:    .res 1

        .segment "CODE"
face_left:
        lda buttons
        and #BUTTON_LEFT
        beq not_left
        lda look
        ora #%01000000
        sta look
        rts
not_left:
        lda look
        and #%01000000
        sta look
        rts
