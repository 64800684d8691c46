; Shows a mistake: the picture is turned on with no scroll set after the writes to PPUADDR.

        .include "demo.inc"
        .include "scene.inc"

.proc main
        jsr draw_scene
        lda #>($2000 + 32 * 24)
        sta PPUADDR
        lda #<($2000 + 32 * 24)
        sta PPUADDR
        lda #TILE_BRICK
        ldx #6 * 32
next:   sta PPUDATA
        dex
        bne next
        jsr wait_for_vblank
        lda #MASK_BACKGROUND | MASK_BACKGROUND_LEFT
        sta PPUMASK
forever:
        jmp forever
.endproc

nmi:    rti
