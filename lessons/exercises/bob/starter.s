; Leaves in A a height from 0 to 8 that rises and falls
; once as phase goes up by 64.

        .segment "ZEROPAGE"
phase:  .res 1

        .segment "RODATA"
wave:   .byte 4, 6, 7, 8, 8, 8, 7, 6
        .byte 4, 2, 1, 0, 0, 0, 1, 2

        .segment "CODE"
bob:
        ; Your code goes here.

        rts
