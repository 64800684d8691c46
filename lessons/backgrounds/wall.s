; Draws a background, and shows it.

        .include "demo.inc"
        .include "scene.inc"

.proc main
        jsr draw_scene
        jsr draw_wall
        jsr show
forever:
        jmp forever
.endproc

; Fills six rows with bricks, from row 24 down.
.proc draw_wall
        bit PPUSTATUS           ; reset the latch
        lda #>($2000 + 32 * 24)
        sta PPUADDR             ; high byte
        lda #<($2000 + 32 * 24)
        sta PPUADDR             ; low byte
        lda #TILE_BRICK
        ldx #6 * 32
next:   sta PPUDATA             ; the address steps on
        dex
        bne next
        rts
.endproc

; Turns the picture on.
.proc show
        jsr wait_for_vblank
        lda #0
        sta PPUSCROLL           ; start at x = 0
        sta PPUSCROLL           ; and y = 0
        sta PPUCTRL             ; of the first nametable
        lda #MASK_BACKGROUND | MASK_BACKGROUND_LEFT
        sta PPUMASK
        rts
.endproc

nmi:    rti
