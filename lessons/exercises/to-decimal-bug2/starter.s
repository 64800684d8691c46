        .segment "ZEROPAGE"
hundreds: .res 1
tens:     .res 1
ones:     .res 1

        .segment "CODE"

.proc to_decimal_bug2
        ldx #0
by_100: cmp #100
        bcc under_100
        sbc #100
        inx
under_100:
        stx hundreds
        ldx #0
by_10:  cmp #10
        bcc under_10
        sbc #10
        inx
        bne by_10
under_10:
        stx tens
        sta ones
        rts
.endproc
