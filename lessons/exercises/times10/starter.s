; Multiplies A, which is from 0 to 25, by 10.

        .segment "ZEROPAGE"
        ; Declare a scratch variable here.

        .segment "CODE"
times10:
        ; The number is already in A. Leave the answer
        ; there too.

        rts
