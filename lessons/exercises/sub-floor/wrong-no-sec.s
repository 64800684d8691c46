; Fails fits: SBC takes off one more when the caller left the carry clear.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
sub_floor:
        sbc amount
        bcs done
        lda #0
done:   rts
