; Fails heals: the path that heals now pulls a byte of the return address too.

MOST_HEALTH = 5

        .segment "ZEROPAGE"
health: .res 1

        .segment "CODE"
heal:
        pha
        lda health
        cmp #MOST_HEALTH
        bcs done
        inc health
        pla
done:   pla
        rts
