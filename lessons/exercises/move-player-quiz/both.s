        lda #1
        sec
        sbc #2          ; Left
        bcs right
        lda #0
right:  clc
        adc #2          ; Right
        cmp #248
        bcc done
        lda #248
done:   rts
