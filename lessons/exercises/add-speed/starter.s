; Adds speed to position. Sets the carry if the position
; wrapped, and clears it if not.

        .segment "ZEROPAGE"
position: .res 1
speed:    .res 1

        .segment "CODE"
add_speed:
        ; Your code goes here.

        rts
