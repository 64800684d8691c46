; Takes health, from 0 to 5. Adds 1 to it, unless it is 5.
; Keeps A.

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
done:   pla             ; both paths come through here
        rts
