        .segment "ZEROPAGE"
factor:   .res 1
times:    .res 1
product:  .res 2
bits:     .res 1

        .segment "CODE"

.proc multiply_bug
        lda times
        sta bits
        lda #0
        ldx #8          ; one round for each bit
next:   lsr bits
        bcc shift
        clc
        adc factor
shift:  ror a
        ror product
        dex
        bne next
        sta product+1
        rts
.endproc
