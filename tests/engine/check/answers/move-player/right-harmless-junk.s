; Right: it branches on junk, and mixes junk in, to no effect.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
buttons:  .res 1
junk:     .res 2

        .segment "CODE"
.proc move_player
        bcc same
        nop
same:   lda junk
        cmp #7
        bne again
        nop
again:  eor junk
        ora player_x
        sta player_x
        inx
        dex
        lda buttons
        and #$08
        beq down
        lda player_y
        cmp #2
        bcs :+
        lda #2
:       sec
        sbc #2
        sta player_y
down:   lda buttons
        and #$04
        beq left
        lda player_y
        cmp #222
        bcc :+
        lda #222
:       clc
        adc #2
        sta player_y
left:   lda buttons
        and #$02
        beq right
        lda player_x
        cmp #2
        bcs :+
        lda #2
:       sec
        sbc #2
        sta player_x
right:  lda buttons
        and #$01
        beq done
        lda player_x
        cmp #246
        bcc :+
        lda #246
:       clc
        adc #2
        sta player_x
done:   rts
.endproc
