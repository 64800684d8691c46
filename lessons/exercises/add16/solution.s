; Adds the byte amount to the word total.

        .segment "ZEROPAGE"
total:  .res 2          ; low byte, then high byte
amount: .res 1

        .segment "CODE"
.proc add16
        lda total
        clc             ; once, for the whole sum
        adc amount
        sta total
        lda total+1
        adc #0          ; this adds only the carry
        sta total+1
        rts
.endproc
