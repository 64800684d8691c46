; Shows a finished frame's sprites, and counts frames.

        .include "nes.inc"

        .segment "ZEROPAGE"
frame_ready: .res 1
frame:       .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc nmi
        pha             ; only A is used here
        lda frame_ready
        beq count       ; a lag frame: copy nothing
        lda #0
        sta frame_ready ; the main loop may go on
        sta OAMADDR
        lda #>oam
        sta OAMDMA
count:  inc frame       ; both paths meet here
        pla
        rti
.endproc
