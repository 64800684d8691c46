; Fails lag-frame: it shows a frame that is half built.

        .include "nes.inc"

        .segment "ZEROPAGE"
frame_ready: .res 1
frame:       .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc nmi
        pha
        lda #0
        sta frame_ready
        sta OAMADDR
        lda #>oam
        sta OAMDMA
count:  inc frame
        pla
        rti
.endproc
