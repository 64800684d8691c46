; Puts a spark straight above the player, at y = 40.

        .segment "ZEROPAGE"
player_x: .res 1
spark_x:  .res 1
spark_y:  .res 1

        .segment "CODE"
place_spark:
        lda #player_x
        sta spark_x
        lda 40
        sta spark_y
        rts
