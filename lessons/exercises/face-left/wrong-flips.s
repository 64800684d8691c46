; Fails already-left: EOR turns the sprite round again on every call.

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
        eor #%01000000
        sta look
        rts
not_left:
        lda look
        and #%10111111
        sta look
        rts
