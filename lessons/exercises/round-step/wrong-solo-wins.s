; Fails alone: a lone player wins in the first frame.

        .segment "ZEROPAGE"
joined:  .res 1
alive:   .res 1
hits:    .res 1
winners: .res 1

        .segment "CODE"
.proc round_step
        lda alive
        sta winners
        lda hits
        eor #%11111111
        and alive
        sta alive
        beq done
        sec
        sbc #1
        and alive
        bne go_on
        lda alive
        sta winners
        rts
go_on:  lda #0
        sta winners
done:   rts
.endproc
