; Fails first-wave: masking before the shifts leaves only four entries.

        .segment "ZEROPAGE"
phase:  .res 1

        .segment "RODATA"
wave:   .byte 4, 6, 7, 8, 8, 8, 7, 6
        .byte 4, 2, 1, 0, 0, 0, 1, 2

        .segment "CODE"
bob:
        lda phase
        and #15
        lsr a
        lsr a
        tax
        lda wave,x
        rts
