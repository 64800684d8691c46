; Fails stops: it tests for the end after it has written.

        .include "nes.inc"

        .segment "ZEROPAGE"
address:  .res 2
text_ptr: .res 2

        .segment "CODE"
.proc print_text
        bit PPUSTATUS
        lda address+1
        sta PPUADDR
        lda address
        sta PPUADDR
        ldy #0
next:   lda (text_ptr),y
        sta PPUDATA
        beq done
        iny
        bne next
done:   rts
.endproc
