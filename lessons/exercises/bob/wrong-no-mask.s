; Fails repeats: from phase 64 on, the index is past the end of the table.

        .segment "ZEROPAGE"
phase:  .res 1

        .segment "RODATA"
wave:   .byte 4, 6, 7, 8, 8, 8, 7, 6
        .byte 4, 2, 1, 0, 0, 0, 1, 2

        .segment "CODE"
bob:
        lda phase
        lsr a
        lsr a
        tax
        lda wave,x
        rts
