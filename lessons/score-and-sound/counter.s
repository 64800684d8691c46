; Each press of A adds a point and beeps. The digits are sprites, so the NMI needs no more work.

        .include "demo-loop.inc"

.proc setup
        caption 11, 12, "SCORE"
        caption 13, 18, "TAP A"
        .repeat 3, n
        place_sprite n, 136 + 8 * n, 95, '0', 0
        .endrepeat
        rts
.endproc

.proc update
        lda pressed
        bpl done
        jsr beep
        ldx #8
digit:  inc oam+OAM_TILE,x
        lda oam+OAM_TILE,x
        cmp #'9' + 1
        bne done
        lda #'0'
        sta oam+OAM_TILE,x
        dex
        dex
        dex
        dex
        bpl digit
done:   rts
.endproc

; Plays one short note.
.proc beep
        lda #$0F
        sta APUSTATUS   ; channels on
        lda #%00011000  ; thin, ends, steady, volume 8
        sta SQ1_VOL
        lda #$08
        sta SQ1_SWEEP   ; no slide
        lda #126
        sta SQ1_LO      ; the pitch
        lda #%00000000
        sta SQ1_HI      ; 5 frames: go
        rts
.endproc
