; Fails released: EOR finds releases as well as presses.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1

        .segment "CODE"
new_presses:
        lda buttons
        eor previous
        rts
