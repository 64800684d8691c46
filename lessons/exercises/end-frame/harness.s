; A main loop that counts its turns, and a handler that counts the frames that it is given.

        .include "nes.inc"

        .segment "HEADER"
        .byte "NES", $1A, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0

        .segment "VECTORS"
        .addr on_nmi, on_reset, on_irq

        .segment "BSS"
turns:  .res 1
shown:  .res 1

        .segment "CODE"
on_reset:
        sei
        ldx #$FF
        txs
        inx
        stx turns
        stx shown
        stx frame_ready
        ldx #3
warm_up:
        bit PPUSTATUS
        bpl warm_up
        dex
        bne warm_up
        lda #CTRL_NMI
        sta PPUCTRL
main_loop:
        inc turns
        jsr end_frame
        jmp main_loop

on_nmi: pha
        lda frame_ready
        beq not_ready
        inc shown
        lda #0
        sta frame_ready
not_ready:
        pla
on_irq: rti
