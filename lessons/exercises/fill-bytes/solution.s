; Stores A in the first X bytes of buffer. X may be 0.

        .segment "BSS"
buffer: .res 256

        .segment "CODE"
fill_bytes:
        cpx #0       ; without this test, 0 would mean 256
        beq done
next:   dex          ; indexes run from count - 1 to 0
        sta buffer,x
        bne next     ; a store leaves Z as DEX set it
done:   rts
