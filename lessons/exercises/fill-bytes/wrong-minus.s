; Fails long: an index of 128 or more sets N, and ends the loop.

        .segment "BSS"
buffer: .res 256

        .segment "CODE"
fill_bytes:
next:   dex
        bmi done
        sta buffer,x
        jmp next
done:   rts
