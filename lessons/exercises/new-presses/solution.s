; Leaves in A the buttons that are down now and were up a
; frame ago.

        .segment "ZEROPAGE"
buttons:  .res 1
previous: .res 1

        .segment "CODE"
new_presses:
        lda previous
        eor #%11111111  ; the buttons that were up
        and buttons     ; and of those, these are down now
        rts
