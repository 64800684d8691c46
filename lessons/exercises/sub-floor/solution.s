; Takes amount from A, and stops at 0.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
sub_floor:
        sec
        sbc amount
        bcs done                ; the carry is still set: nothing was borrowed
        lda #0
done:   rts
