; Adds one to a score of three decimal digits, hundreds
; first, and stops at 999. Keeps Y.

        .segment "ZEROPAGE"
score:  .res 3

        .segment "CODE"
.proc score_inc
        ldx #2
find:   lda score,x     ; find the last digit below 9
        cmp #9
        bne found
        dex
        bpl find
        rts             ; there is none: 999
found:  inc score,x
        lda #0
clear:  inx             ; the nines after it roll over
        cpx #3
        beq done
        sta score,x
        bne clear
done:   rts
.endproc
