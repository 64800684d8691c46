; Exchanges first and second. Keeps X and Y.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
swap_pair:
        txa
        pha
        ldx first
        ldy second
        tya
        pha
        stx second
        sty first
        pla
        tax
        pla
        tay
        rts
