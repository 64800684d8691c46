; Hands a frame to the NMI, and waits until it is taken.

        .segment "ZEROPAGE"
frame_ready: .res 1

        .segment "CODE"
.proc end_frame
        lda #1
        sta frame_ready ; once, outside the loop
wait:   lda frame_ready ; only the NMI can clear it
        bne wait
        rts
.endproc
