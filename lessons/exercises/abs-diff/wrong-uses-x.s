; Fails keeps-registers: X is not put back.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
.proc abs_diff
        ldx first
        cpx second
        bcc other
        txa
        sbc second
        rts
other:  lda second
        sec
        sbc first
        rts
.endproc
