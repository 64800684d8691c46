; Leaves in A the buttons that are down now and were up a
; frame ago.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1

        .segment "CODE"
new_presses:
        ; Your code goes here.

        rts
