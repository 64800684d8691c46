; What every game needs: the header, the start-up, the frame loop and the pad.
; It calls `setup` once, with rendering off, and then `update` in every frame.

        .include "nes.inc"

        .import setup, update, palette
        .export oam
        .exportzp buttons, frame

        .segment "HEADER"
        .byte "NES", $1A
        .byte 2                 ; 32 KiB of program
        .byte 1                 ; 8 KiB of tiles
        .byte 1                 ; mapper 0, with nametables side by side

        .segment "ZEROPAGE"
buttons:     .res 1
frame:       .res 1
frame_ready: .res 1

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc reset
        sei
        cld
        ldx #$FF
        txs
        inx
        stx PPUCTRL
        stx PPUMASK
        stx DMC_FREQ
        bit PPUSTATUS
        jsr wait_for_vblank

        txa
clear:  sta $00, x
        .repeat 5, page
        sta $0300 + page * $100, x
        .endrepeat
        inx
        bne clear
        lda #$FF                ; below the screen
hide:   sta oam, x
        inx
        bne hide
        jsr wait_for_vblank     ; the PPU is ready after the second

        jsr clear_nametables
        jsr setup
        bit PPUSTATUS
        lda #CTRL_NMI
        sta PPUCTRL

loop:   jsr read_pad
        jsr update
        inc frame_ready
wait:   lda frame_ready
        bne wait
        jmp loop
.endproc

.proc wait_for_vblank
        bit PPUSTATUS
        bpl wait_for_vblank
        rts
.endproc

.proc clear_nametables
        lda #>NAMETABLE_0
        sta PPUADDR
        lda #<NAMETABLE_0
        sta PPUADDR
        tax
        ldy #8
next:   sta PPUDATA
        inx
        bne next
        dey
        bne next
        rts
.endproc

.proc read_pad
        ldx #1
        stx JOYPAD1
        stx buttons             ; this 1 reaches the carry after eight buttons
        dex
        stx JOYPAD1
next:   lda JOYPAD1
        lsr a
        rol buttons
        bcc next
        rts
.endproc

.proc nmi
        pha
        txa
        pha
        lda frame_ready
        beq done
        ldx #0
        stx frame_ready
        stx OAMADDR
        lda #>oam
        sta OAMDMA

        lda #>PALETTE_RAM
        sta PPUADDR
        stx PPUADDR
colour: lda palette, x
        sta PPUDATA
        inx
        cpx #32
        bne colour

        lda #CTRL_NMI
        sta PPUCTRL
        lda #0
        sta PPUSCROLL
        sta PPUSCROLL
        lda #MASK_SHOW_ALL
        sta PPUMASK
done:   inc frame
        pla
        tax
        pla
        rti
.endproc

.proc irq
        rti
.endproc

        .segment "VECTORS"
        .addr nmi, reset, irq
