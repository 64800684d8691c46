; Stores A in the first X bytes of buffer. X may be 0.

        .segment "BSS"
buffer: .res 256

        .segment "CODE"
fill_bytes:
        ; Your code goes here.

        rts
