; Right: a whole cartridge. It rotates `buttons` all the way round, and skips with BIT.

        .segment "HEADER"
        .byte "NES", $1A, 2, 1, 0, 0
        .res 8

        .segment "ZEROPAGE"
player_x: .res 1
player_y: .res 1
buttons:  .res 1
        .segment "OAM"
oam:    .res 256

        .segment "STARTUP"
reset:  sei
        ldx #$FF
        txs
        lda #$80
        sta $2000
:       jmp :-

nmi:    jsr move_player
        lda player_x
        sta oam+3
        lda #>oam
        sta $4014
irq:    rti

        .segment "CODE"
.macro less position
        bcc :++
        php
        lda position
        sbc #2
        bcs :+
        lda #0
:       sta position
        plp
:
.endmacro

.macro more position, limit
        bcc :++
        php
        lda position
        adc #1
        cmp #limit
        bcs :+
        .byte $2C
:       lda #limit
        sta position
        plp
:
.endmacro

.proc move_player
        .repeat 5
        rol buttons
        .endrepeat
        less player_y
        rol buttons
        more player_y, 224
        rol buttons
        less player_x
        rol buttons
        more player_x, 248
        rol buttons
        rts
.endproc

        .segment "VECTORS"
        .addr nmi, reset, irq
        .segment "CHARS"
        .res 8192
