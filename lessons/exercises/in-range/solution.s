; Sets the carry if low <= A <= high. Clears it if not.

        .segment "ZEROPAGE"
low:    .res 1
high:   .res 1

        .segment "CODE"
in_range:
        cmp low
        bcc outside     ; A < low
        cmp high        ; "greater" takes two branches
        beq inside      ; the high end itself counts
        bcs outside     ; not less and not equal: A > high
inside: sec             ; yes
        rts
outside:
        clc             ; no
        rts
