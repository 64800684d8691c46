TAPS = $2D

        .segment "ZEROPAGE"
seed:     .res 2

        .segment "CODE"

.proc rand16_order
        ; ---- shuffled from here ----
        lda seed
        asl a
step:   dey
        rol seed+1
        bcc counted
        eor #TAPS
counted:
        ldy #8
        ; ---- to here ----
        bne step
        sta seed
        rts
.endproc
