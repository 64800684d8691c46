; Fails keeps-a: with no push and no pull, the caller's A is lost.

MOST_HEALTH = 5

        .segment "ZEROPAGE"
health: .res 1

        .segment "CODE"
heal:
        lda health
        cmp #MOST_HEALTH
        bcs done
        inc health
done:   rts
