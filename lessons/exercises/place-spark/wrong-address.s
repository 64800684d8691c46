; Fails column: #player_x is the variable's address, not what it holds.

        .segment "ZEROPAGE"
player_x: .res 1
spark_x:  .res 1
spark_y:  .res 1

        .segment "CODE"
place_spark:
        lda #player_x
        sta spark_x
        lda #40
        sta spark_y
        rts
