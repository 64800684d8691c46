; The line at the top of the screen: score, hearts, sparks to go and the glow meter.

        .include "collector.inc"

METER_TILES = 8

        .segment "CODE"
.proc queue_status
        ldx #8
        ldy #2
        jsr call_tile_addr
        jsr queue_across
        lda hundreds
        jsr queue_digit
        lda tens
        jsr queue_digit
        lda ones
        jsr queue_digit
        jsr queue_space
        jsr queue_hearts
        jsr queue_space
        jsr queue_sparks_left
        jsr queue_space
        jsr queue_space
        lda #TILE_HERO
        jsr queue_byte
        ; falls through
.endproc

; Each tile of the meter shows four of the glow's 32 steps.
.proc queue_meter
        lda glow
        jsr call_to_tile
        ldx #METER_TILES
next:   pha
        cmp #4
        bcc partial
        lda #4
partial:
        clc
        adc #TILE_METER
        jsr queue_byte
        pla
        ldy #4
        jsr call_sub_floor
        dex
        bne next
        rts
.endproc

.proc queue_hearts
        ldx #0
next:   cpx hearts
        lda #TILE_HEART
        adc #0                  ; the empty heart, once X has reached hearts
        jsr queue_byte
        inx
        cpx #3
        bne next
        rts
.endproc

.proc queue_sparks_left
        lda #TILE_SPARK
        jsr queue_byte
        lda sparks_left
        ldx #0
count:  cmp #10                 ; divide by ten, by taking tens away
        bcc show
        sbc #10
        inx
        bne count
show:   pha
        txa
        jsr queue_digit
        pla
        ; falls through
.endproc

.proc queue_digit
        ora #'0'
        jmp queue_byte
.endproc

.proc queue_space
        lda #' '
        jmp queue_byte
.endproc
