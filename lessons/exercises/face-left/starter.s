; Sets bit 6 of look if Left is held, and clears it if
; not.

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
        ; Set bit 6.

        sta look
        rts
not_left:
        lda look
        ; Clear bit 6.

        sta look
        rts
