; Fails above: the second compare leaves the opposite of the answer.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        cmp low
        bcc done
        cmp high
done:   rts
