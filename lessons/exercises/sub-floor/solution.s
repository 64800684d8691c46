; Takes amount from A, and stops at 0.

        .segment "ZEROPAGE"
amount: .res 1

        .segment "CODE"
sub_floor:
        sec             ; give SBC something to borrow
        sbc amount
        bcs done        ; still set: nothing was borrowed
        lda #0          ; it wrapped, so clamp
done:   rts
