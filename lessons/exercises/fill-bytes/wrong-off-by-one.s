; Fails one: the indexes run from the count down to 1.

        .segment "BSS"
buffer: .res 256

        .segment "CODE"
fill_bytes:
        cpx #0
        beq done
next:   sta buffer,x
        dex
        bne next
done:   rts
