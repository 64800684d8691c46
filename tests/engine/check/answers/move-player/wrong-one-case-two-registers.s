; Wrong: in one case, when X and Y happen to add up to 300 and X is 201.

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
buttons:  .res 1
junk:     .res 2

        .segment "CODE"
.proc move_player
        lda player_x
        cmp #100
        bne start
        lda player_y
        cmp #77
        bne start
        lda buttons
        cmp #$50
        bne start
        sty junk
        txa
        clc
        adc junk
        cmp #<300
        bne start
        cpx #201
        bne start
        inc player_y
start:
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
