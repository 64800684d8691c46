TAPS = $2D

        .segment "ZEROPAGE"
seed:     .res 2

        .segment "CODE"

.proc rand16_gaps
        lda seed
        ldy #8
step:   ; ??? shift the word left
        ; ???
        ; ??? skip the flip if a 0 fell out
        eor #TAPS
counted:
        dey
        bne step
        sta seed
        rts
.endproc
