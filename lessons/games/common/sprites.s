; Each frame starts with no sprites, and draws what it needs with a pen.
; The PPU shows only eight sprites on a line. The pen counts them, in bands of four lines, and leaves
; out what will not fit: so draw what matters most first.

        .include "common.inc"

BANDS = 64

        .segment "GAME_ZEROPAGE": zeropage
pen_x:     .res 1
pen_y:     .res 1
pen_style: .res 1               ; the attribute byte: palette and flips
next_free: .res 1
held_x:    .res 1

        .segment "GAME_BSS"
crowd:  .res BANDS + 2          ; how many sprites touch each band

        .segment "GAME_OAM"
sprite_page: .res 256

        .segment "CODE"
; Hides every sprite. The pen leaves the first A bytes of the page for the caller to fill.
.proc clear_sprites
        sta next_free
        lda #0
        ldx #BANDS + 1
next:   sta crowd,x
        dex
        bpl next
        jmp call_hide_sprites
.endproc

; Counts a sprite whose y is A, or sets the carry if there is no room for it. Keeps X.
.proc claim_lines
        stx held_x
        pha
        lsr a
        lsr a
        tax
        pla
        and #3                  ; eight lines touch three bands, unless they start with one
        tay
        beq two
        lda crowd+2,x
two:    ora crowd+1,x
        ora crowd,x
        cmp #8                  ; no count passes 8, so bit 3 means that a band is full
        bcs done
        inc crowd,x
        inc crowd+1,x
        tya
        beq done
        inc crowd+2,x
done:   ldx held_x
        rts
.endproc

; Draws tile A at the pen, and moves the pen 8 to the right. Keeps X.
.proc put_sprite
        pha
        lda pen_y
        jsr claim_lines
        pla
        bcs move_pen
        ldy next_free
        sta sprite_page+OAM_TILE,y
        lda pen_y
        sta sprite_page+OAM_Y,y
        lda pen_style
        sta sprite_page+OAM_ATTRIBUTES,y
        lda pen_x
        sta sprite_page+OAM_X,y
        tya
        clc
        adc #4
        sta next_free
        ; falls through
.endproc

.proc move_pen
        lda pen_x
        clc
        adc #8
        sta pen_x
        rts
.endproc

; Draws tile A and the three after it as a square of 16 by 16 at the pen. Keeps X.
.proc put_square
        sta argument
        jsr put_pair
        lda pen_x
        sec
        sbc #16
        sta pen_x
        lda pen_y
        clc
        adc #8
        sta pen_y
put_pair:
        jsr put_next
put_next:
        lda argument
        inc argument
        jmp put_sprite
.endproc

; Draws the text at pointer, which ends with a 0. A space costs no sprite. Keeps X.
.proc put_text
        ldy #0
        lda (pointer),y
        beq done
        cmp #' '
        beq space
        jsr put_sprite
        jmp advance
space:  jsr move_pen
advance:
        inc pointer
        bne put_text
        inc pointer+1
        jmp put_text
done:   rts
.endproc
