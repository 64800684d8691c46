; Writes the text at text_ptr into the nametable at
; address. A 0 ends the text. Rendering must be off.

        .include "nes.inc"

        .segment "ZEROPAGE"
address:  .res 2
text_ptr: .res 2

        .segment "CODE"
.proc print_text
        bit PPUSTATUS
        lda address+1   ; the PPU wants the high byte
        sta PPUADDR
        lda address
        sta PPUADDR
        ldy #0
next:   lda (text_ptr),y
        beq done        ; test first: the 0 is not drawn
        sta PPUDATA
        iny
        bne next
done:   rts
.endproc
