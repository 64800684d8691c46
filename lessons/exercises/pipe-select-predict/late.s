        lda #240        ; scroll_pos
        clc
        adc #108        ; bird_x
        .repeat 6
        lsr a
        .endrepeat
        asl a
        tay
        ldx #0
        bcc done
        ldx #1          ; "the active layout"
done:   rts
