; Takes the birds that were hit out of the round, and
; names the winners if it is over.
; Each variable is a mask, with bit 0 for the first
; player. Keeps X and Y.

        .segment "ZEROPAGE"
joined:  .res 1
alive:   .res 1
hits:    .res 1
winners: .res 1         ; 0 while the round goes on

        .segment "CODE"
.proc round_step
        lda alive
        ; if nobody is left, those who fell last share the
        ; win
        sta winners
        lda hits
        eor #%11111111
        and alive
        sta alive
        beq done
        cmp joined
        ; nobody is out yet, which covers a bird that
        ; flies alone
        beq go_on
        sec
        sbc #1
        ; n AND (n - 1) is n without its lowest bit
        and alive
        bne go_on
        lda alive
        sta winners
        rts
go_on:  lda #0
        sta winners
done:   rts
.endproc
