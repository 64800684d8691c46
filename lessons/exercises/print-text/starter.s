; This should write the text at text_ptr into the
; nametable at address. It has two faults.

        .include "nes.inc"

        .segment "ZEROPAGE"
address:  .res 2
text_ptr: .res 2

        .segment "CODE"
.proc print_text
        bit PPUSTATUS
        lda address
        sta PPUADDR
        lda address+1
        sta PPUADDR
        ldy #0
next:   lda (text_ptr),y
        sta PPUDATA
        beq done
        iny
        bne next
done:   rts
.endproc
