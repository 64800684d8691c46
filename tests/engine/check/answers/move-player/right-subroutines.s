; Right: a struct, subroutines, a limit passed on the stack, and the flags saved with PHP.

.struct Player
        lives .byte
        row   .byte
        column .byte
.endstruct

        .segment "ZEROPAGE"
hero:    .tag Player
buttons: .res 1
held:    .res 1
player_x = hero + Player::column
player_y = hero + Player::row

        .segment "CODE"
.proc less
        sec
        sbc #2
        bcs done
        lda #0
done:   rts
.endproc

; The limit is under the return address.
.proc more
        clc
        adc #2
        tsx
        cmp $0103,x
        bcc done
        lda $0103,x
done:   rts
.endproc

; A = position. Bit 1 of `held` steps back, and bit 0 forward, as far as X.
.proc axis
        lsr held
        php
        lsr held
        bcc :+
        jsr less
:       plp
        bcc done
        sta hero + Player::lives
        txa
        pha
        lda hero + Player::lives
        jsr more
        tax
        pla
        txa
done:   rts
.endproc

.proc move_player
        php
        txa
        pha
        lda buttons
        sta held
        lda player_x
        ldx #248
        jsr axis
        sta player_x
        lda player_y
        ldx #224
        jsr axis
        sta player_y
        pla
        tax
        plp
        rts
.endproc
