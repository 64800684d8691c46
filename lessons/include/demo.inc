; What the lessons' example programs share: a header, reset code, a palette and a few tiles.
; A program includes this file and supplies `main` and `nmi`. When `main` starts, RAM is 0, the
; palette is loaded, both nametables are blank, every sprite in `oam` is hidden and rendering is off.

        .include "nes.inc"
        .include "art.inc"

TILE_FIREFLY = 1
TILE_SPARK   = 2
TILE_BRICK   = 3
TILE_FLOWER  = 4
TILE_SNAIL   = 5
TILE_BOX     = 6
TILE_SOLID   = 7

        .segment "HEADER"
        .byte "NES", $1A, 2, 1, %00000001, 0, 0, 0, 0, 0, 0, 0, 0, 0

        .segment "VECTORS"
        .addr nmi, reset, irq

        .segment "OAM"
oam:    .res 256

        .segment "CODE"
.proc reset
        sei
        cld
        ldx #$40
        stx APUFRAME
        ldx #$FF
        txs
        inx
        stx PPUCTRL
        stx PPUMASK
        jsr wait_for_vblank
clear:  lda #0
        .repeat 8, page
        sta $100 * page,x
        .endrepeat
        lda #$FF
        sta oam,x
        inx
        bne clear
        jsr wait_for_vblank

        lda #>NAMETABLE_0
        sta PPUADDR
        stx PPUADDR
        txa
        ldy #8                  ; pages in two nametables
blank:  sta PPUDATA
        inx
        bne blank
        dey
        bne blank

        lda #>PALETTE_RAM
        sta PPUADDR
        stx PPUADDR
colour: lda demo_palette,x
        sta PPUDATA
        inx
        cpx #32
        bne colour
        jmp main
.endproc

irq:    rti

; Returns when the next vertical blank begins.
.proc wait_for_vblank
        bit PPUSTATUS
again:  bit PPUSTATUS
        bpl again
        rts
.endproc

; Switches the picture on at the next vertical blank, with A in PPUCTRL.
.proc show_picture
        jsr wait_for_vblank
        ldx #0
        stx OAMADDR
        ldy #>oam
        sty OAMDMA
        stx PPUSCROLL
        stx PPUSCROLL
        sta PPUCTRL
        lda #MASK_SHOW_ALL
        sta PPUMASK
        rts
.endproc

; Writes text into the first nametable. Rendering must be off.
.macro caption column, row, text
        .local letters, next
        .pushseg
        .segment "RODATA"
letters: .byte text
        .popseg
        lda #>(NAMETABLE_0 + 32 * (row) + (column))
        sta PPUADDR
        lda #<(NAMETABLE_0 + 32 * (row) + (column))
        sta PPUADDR
        ldx #0
next:   lda letters,x
        sta PPUDATA
        inx
        cpx #.strlen(text)
        bne next
.endmacro

        .segment "RODATA"
demo_palette:
        .byte $0F, $01, $31, $30,  $0F, $06, $16, $27,  $0F, $0A, $1A, $2A,  $0F, $04, $14, $34
        .byte $0F, $07, $28, $30,  $0F, $01, $2C, $30,  $0F, $06, $16, $36,  $0F, $0A, $2A, $30

        .segment "CHARS"
        art_at TILE_FIREFLY
        pixels "##.::.## ...o.... ooooooo: ..###... ......#. ######## oooooooo"
        pixels "##:oo:## ...#.... o######: .##o##.. .ooo..#. #......# oooooooo"
        pixels ".#:oo:#. ..o#o... o######: .#ooo#.. ooooo.## #......# oooooooo"
        pixels "..o::o.. o#####o. :::::::: .##o##.. oo:oo.## #......# oooooooo"
        pixels ".oo##oo. ..o#o... ooo:oooo ..###... ooooo.## #......# oooooooo"
        pixels ".o####o. ...#.... ###:o### :..:..:. .ooo.##. #......# oooooooo"
        pixels ".oo##oo. ...o.... ###:o### .:::::.. #######. #......# oooooooo"
        pixels "..oooo.. ........ :::::::: ...:.... ........ ######## oooooooo"
        .include "font.inc"

        .segment "CODE"
