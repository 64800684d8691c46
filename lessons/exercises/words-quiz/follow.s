        .segment "ZEROPAGE"
pointer: .res 2

        .segment "CODE"
        lda #<(notes + 1)
        sta pointer
        lda #>(notes + 1)
        sta pointer+1
        ldy #2
        lda (pointer),y
        rts

        .segment "RODATA"
notes:  .byte 60, 62, 64, 65, 67
