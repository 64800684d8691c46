; Leaves in A how many of the 8 sparks are not 0.

        .segment "BSS"
sparks: .res 8

        .segment "CODE"
count_lit:
        ldy #0    ; the count so far
        ldx #7  ; the last index is one less than the size
next:   lda sparks,x
        beq dark
        iny
dark:   dex
        bpl next  ; 0 gets its turn; 255 ends it
        tya
        rts
