        ldx #0
        jsr add_two
        rts

add_two:
        inx
        inx
add_one:
        inx
        rts
