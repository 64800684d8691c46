; Fails any-moment: the loop sets the flag again before it has seen the 0.

        .segment "ZEROPAGE"
frame_ready: .res 1

        .segment "CODE"
.proc end_frame
wait:   lda #1
        sta frame_ready
        lda frame_ready
        bne wait
        rts
.endproc
