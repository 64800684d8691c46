; Fails top: 999 becomes 000.

        .segment "ZEROPAGE"
score:  .res 3

        .segment "CODE"
.proc score_inc
        ldx #2
next:   inc score,x
        lda score,x
        cmp #10
        bne done
        lda #0
        sta score,x
        dex
        bpl next
done:   rts
.endproc
