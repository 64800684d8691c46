; Fails carries: the second CLC throws the carry away.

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
        clc
        adc #0
        sta total+1
        rts
.endproc
