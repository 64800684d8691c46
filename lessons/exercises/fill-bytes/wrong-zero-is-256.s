; Fails none: the test is at the bottom, so a count of 0 fills the whole page.

        .segment "BSS"
buffer: .res 256

        .segment "CODE"
fill_bytes:
next:   dex
        sta buffer,x
        bne next
        rts
