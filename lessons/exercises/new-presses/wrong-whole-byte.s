; Fails held: one new button makes all the held ones count as new.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1

        .segment "CODE"
new_presses:
        lda buttons
        cmp previous
        bne done
        lda #0
done:   rts
