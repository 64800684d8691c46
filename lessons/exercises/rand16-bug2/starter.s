TAPS = $2D

        .segment "ZEROPAGE"
seed:     .res 2

        .segment "CODE"

.proc rand16_bug2
        lda seed
        ldy #8
step:   asl a
        bcc counted
        eor #TAPS
counted:
        dey
        bne step
        sta seed
        rts
.endproc
