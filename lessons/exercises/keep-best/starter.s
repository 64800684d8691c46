; Copies score into best if it is greater.

        .segment "ZEROPAGE"
score:  .res 1
best:   .res 1

        .segment "CODE"
keep_best:
        ; Your code goes here.

        rts
