; Fails right-place: PPUADDR takes the high byte first.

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
        beq done
        sta PPUDATA
        iny
        bne next
done:   rts
.endproc
