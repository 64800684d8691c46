; These are the right six lines, in the wrong order.

        .segment "ZEROPAGE"
frame_ready: .res 1

        .segment "CODE"
.proc end_frame
        lda frame_ready
        rts
wait:
        sta frame_ready
        bne wait
        lda #1
.endproc
