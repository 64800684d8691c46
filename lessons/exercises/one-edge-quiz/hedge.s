SPEED     = 9
LEFT_EDGE = 8
        lda #8
        sec
        sbc #SPEED
        cmp #LEFT_EDGE
        bcs done
        lda #LEFT_EDGE
done:   rts
