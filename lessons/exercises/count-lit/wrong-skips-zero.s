; Fails first: BNE ends the loop before index 0 has its turn.

        .segment "BSS"
sparks: .res 8

        .segment "CODE"
count_lit:
        ldy #0          ; the count so far
        ldx #7
next:   lda sparks,x
        beq dark
        iny
dark:   dex
        bne next
        tya
        rts
