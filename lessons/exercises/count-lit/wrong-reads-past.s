; Fails middle: the first pass reads the byte after the array.

        .segment "BSS"
sparks: .res 8

        .segment "CODE"
count_lit:
        ldy #0          ; the count so far
        ldx #8
next:   lda sparks,x
        beq dark
        iny
dark:   dex
        bpl next
        tya
        rts
