; Fails low-byte: amount is added to the high byte as well.

        .segment "ZEROPAGE"
total:  .res 2          ; low byte, then high byte
amount: .res 1

        .segment "CODE"
.proc add16
        lda total
        clc
        adc amount
        sta total
        lda total+1
        adc amount
        sta total+1
        rts
.endproc
