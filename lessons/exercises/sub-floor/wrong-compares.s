; Fails below-zero: CMP replaces the borrow, and every byte is at least 0.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
sub_floor:
        sec
        sbc amount
        cmp #0
        bcs done
        lda #0
done:   rts
