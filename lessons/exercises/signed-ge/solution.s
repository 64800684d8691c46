; Sets the carry if A >= limit, taking both as signed.
; Keeps X and Y.

        .segment "ZEROPAGE"
limit:   .res 1
shifted: .res 1

        .segment "CODE"
.proc signed_ge
        pha             ; EOR works only on A
        lda limit
        eor #$80        ; -128..127 becomes 0..255
        sta shifted
        pla
        eor #$80
        cmp shifted     ; its carry is the answer
        rts
.endproc
