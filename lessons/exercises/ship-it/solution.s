; A whole cartridge: it shows a digit, which goes up by
; one each time that A is pressed.

        .include "nes.inc"

DIGIT_ADDRESS = NAMETABLE_0 + 32 * 14 + 15

        .segment "HEADER"
        .byte "NES", $1A, 2, 1, 1
        .res 9, 0

        .segment "VECTORS"
        .addr on_nmi, on_reset, on_irq

        .segment "ZEROPAGE"
presses: .res 1         ; 0 to 9
a_was:   .res 1         ; 1 if A was down a frame ago
ticks:   .res 1

        .segment "CODE"
.proc on_reset
        sei
        cld
        ldx #$FF
        txs
        bit PPUSTATUS
        jsr wait_for_vblank
        jsr wait_for_vblank
        lda #0
        sta presses
        sta a_was
        sta ticks
        jsr draw_screen
        jsr wait_for_vblank
        jsr reset_scroll
        lda #MASK_BACKGROUND | MASK_BACKGROUND_LEFT
        sta PPUMASK

frame:  lda ticks
wait:   cmp ticks
        beq wait
        jsr count_presses
        jsr think
        jmp frame
.endproc

.proc on_nmi
        pha
        jsr draw_digit
        jsr reset_scroll
        inc ticks
        pla
        rti
.endproc

on_irq: rti

.proc wait_for_vblank
again:  bit PPUSTATUS
        bpl again
        rts
.endproc

; Also switches the NMI on.
.proc reset_scroll
        lda #0
        sta PPUSCROLL
        sta PPUSCROLL
        lda #CTRL_NMI
        sta PPUCTRL
        rts
.endproc

.proc draw_digit
        lda #>DIGIT_ADDRESS
        sta PPUADDR
        lda #<DIGIT_ADDRESS
        sta PPUADDR
        lda presses
        ora #'0'
        sta PPUDATA
        rts
.endproc

.proc count_presses
        lda #1
        sta JOYPAD1
        lda #0
        sta JOYPAD1
        lda JOYPAD1     ; the first button is A
        and #1
        cmp a_was
        sta a_was
        beq done
        bcc done
        ldx presses
        inx
        cpx #10
        bcc store
        ldx #0
store:  stx presses
done:   rts
.endproc

; Stands for the rest of a game, and takes about a quarter
; of a frame. Leave it in.
.proc think
        ldy #6
        ldx #0
spin:   dex
        bne spin
        dey
        bne spin
        rts
.endproc

; Loads four colours and clears the first nametable.
; Rendering must be off.
.proc draw_screen
        lda #>PALETTE_RAM
        sta PPUADDR
        ldx #0
        stx PPUADDR
colour: lda colours,x
        sta PPUDATA
        inx
        cpx #4
        bne colour

        lda #>NAMETABLE_0
        sta PPUADDR
        lda #0
        sta PPUADDR
        tay
clear:  sta PPUDATA     ; X is 4: four pages
        iny
        bne clear
        dex
        bne clear
        rts
.endproc

        .segment "RODATA"
colours: .byte $01, $0F, $28, $30

        .segment "CHARS"
        .include "font.inc"
