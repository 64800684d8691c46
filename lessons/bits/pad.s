; Shows the buttons byte in binary.

        .include "demo-loop.inc"

        .segment "CODE"
.proc setup
        caption 8, 7, "HOLD SOME BUTTONS"
        caption 4, 16, "A  B  S  S  U  D  L  R"
        caption 4, 17, "      E  T  P  O  E  I"
        caption 4, 18, "      L  A     W  F  G"
        caption 4, 19, "      E  R     N  T  H"
        caption 4, 20, "      C  T           T"
        caption 4, 21, "      T"
        .repeat 8, digit
        place_sprite digit, 32 + 24 * digit, 103, '0', 0
        .endrepeat
        rts
.endproc

.proc update
        .repeat 8, digit
        lda buttons
        and #$80 >> digit
        cmp #1                  ; the carry is now that bit
        lda #'0'
        adc #0
        sta oam + 4 * digit + OAM_TILE
        .endrepeat
        rts
.endproc
