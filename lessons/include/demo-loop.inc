; demo.inc with a game loop. A program includes this file and supplies `setup`, which runs once with
; rendering off, and `update`, which runs in every frame after the pad has been read.

        .include "demo.inc"

        .segment "ZEROPAGE"
buttons:     .res 1
pressed:     .res 1             ; the buttons that went down in this frame
frame:       .res 1
frame_ready: .res 1

        .segment "CODE"
.proc main
        jsr setup
        lda #CTRL_NMI
        jsr show_picture
loop:   jsr sample_pad
        jsr update
        inc frame_ready
wait:   lda frame_ready
        bne wait
        jmp loop
.endproc

.proc sample_pad
        lda buttons
        eor #$FF
        sta pressed
        ldx #1
        stx JOYPAD1
        stx buttons             ; this 1 reaches the carry after eight buttons
        dex
        stx JOYPAD1
next:   lda JOYPAD1
        lsr a
        rol buttons
        bcc next
        lda buttons
        and pressed
        sta pressed
        rts
.endproc

.proc nmi
        pha
        lda frame_ready
        beq done
        lda #0
        sta frame_ready
        sta OAMADDR
        lda #>oam
        sta OAMDMA
done:   inc frame
        pla
        rti
.endproc

; Fills in all four bytes of a sprite.
.macro place_sprite number, left, top, tile, attributes
        lda #top
        sta oam + 4 * (number) + OAM_Y
        lda #tile
        sta oam + 4 * (number) + OAM_TILE
        lda #attributes
        sta oam + 4 * (number) + OAM_ATTRIBUTES
        lda #left
        sta oam + 4 * (number) + OAM_X
.endmacro
