; Fails copies: the interrupted code gets another A back.

        .include "nes.inc"

        .segment "ZEROPAGE"
frame_ready: .res 1
frame:       .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc nmi
        lda frame_ready
        beq count
        lda #0
        sta frame_ready
        sta OAMADDR
        lda #>oam
        sta OAMDMA
count:  inc frame
        rti
.endproc
