        .segment "ZEROPAGE"
lives:  .res 1

        .segment "CODE"
        lda #3
        lda #9
        sta lives
        lda #1
