        .segment "ZEROPAGE"
factor:   .res 1
times:    .res 1
product:  .res 2
bits:     .res 1

        .segment "CODE"

.proc multiply_order
        lda times
        sta bits
        lda #0
        ldx #8          ; one round for each bit
next:   lsr bits
        bcc shift
        clc
        ; ---- shuffled from here ----
        adc factor
shift:  ror a
        dex
        rts
        sta product+1
        ror product
        bne next
        ; ---- to here ----
.endproc
