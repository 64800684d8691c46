; Exchanges first and second. Keeps X and Y.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
swap_pair:
        txa        ; save both before either is used
        pha
        tya
        pha

        ldx first
        ldy second
        stx second
        sty first

        pla        ; Y went on last, so it comes off first
        tay
        pla
        tax
        rts
