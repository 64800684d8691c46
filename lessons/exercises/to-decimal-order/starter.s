        .segment "ZEROPAGE"
hundreds: .res 1
tens:     .res 1
ones:     .res 1

        .segment "CODE"

.proc to_decimal_order
        ; ---- shuffled from here ----
        bcc under_100
by_100: ldx #0
        cmp #100
        inx
        bne by_100
        sbc #100
under_100:
        stx hundreds
        ; ---- to here ----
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
