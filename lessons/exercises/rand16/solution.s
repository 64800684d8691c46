TAPS = $2D

        .segment "ZEROPAGE"
seed:     .res 2

        .segment "CODE"

.proc rand16
        lda seed
        ldy #8
step:   asl a
        rol seed+1
        bcc counted
        eor #TAPS
counted:
        dey
        bne step
        sta seed
        rts
.endproc
