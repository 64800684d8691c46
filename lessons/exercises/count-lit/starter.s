; Leaves in A how many of the 8 sparks are not 0.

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
        bne next
        tya
        rts
