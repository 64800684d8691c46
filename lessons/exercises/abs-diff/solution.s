; Takes first and second. Gives the distance between them
; in A. Keeps X and Y.

        .segment "ZEROPAGE"
first:  .res 1
second: .res 1

        .segment "CODE"
.proc abs_diff
        lda first
        sec
        sbc second
        bcs done     ; no borrow: this is the distance
        lda second   ; it borrowed: go the other way round
        sec          ; the borrow cleared the carry
        sbc first
done:   rts
.endproc
