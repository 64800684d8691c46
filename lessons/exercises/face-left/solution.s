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
        ora #%01000000  ; only the 1 has any effect
        sta look
        rts
not_left:
        lda look
        and #%10111111  ; only the 0 has any effect
        sta look
        rts
