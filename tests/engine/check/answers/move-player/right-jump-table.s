; Right: pushed return addresses and an indirect jump, with variables at equated addresses.

buttons  = $F0
player_x = $0400
player_y = $07FF
vector   = $10
saved    = $0300

        .segment "CODE"
.proc move_player
        stx saved
        sty saved+1
        lda buttons
        and #%00000011
        tax
        lda high,x
        pha
        lda low,x
        pha
        lda buttons
        and #%00001100
        lsr
        tay
        lda vertical,y
        sta vector
        lda vertical+1,y
        sta vector+1
        ldx saved
        ldy saved+1
        jmp (vector)
.endproc

.macro stepper position, limit, both, more, less
both:   jsr less
more:   inc position
        inc position
        lda #limit
        cmp position
        bcs :+
        sta position
:       rts
less:   lda position
        sec
        sbc #2
        bcs :+
        lda #0
:       sta position
        rts
.endmacro

        stepper player_x, 248, left_right, right, left
        stepper player_y, 224, up_down, down, up
stay:   rts

.define SIDEWAYS stay-1, right-1, left-1, left_right-1
low:      .lobytes SIDEWAYS
high:     .hibytes SIDEWAYS
vertical: .addr stay, down, up, up_down
