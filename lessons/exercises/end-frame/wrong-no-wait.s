; Fails one-turn: it returns before the NMI has come.

        .segment "ZEROPAGE"
frame_ready: .res 1

        .segment "CODE"
.proc end_frame
        lda #1
        sta frame_ready
        rts
wait:   lda frame_ready
        bne wait
.endproc
