; Fails keeps-registers: pulling in the order of the pushes exchanges X and Y.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
swap_pair:
        txa
        pha
        tya
        pha
        ldx first
        ldy second
        stx second
        sty first
        pla
        tax
        pla
        tay
        rts
