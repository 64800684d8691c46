; The two screens. Each is a map of 16 by 15 cells, and a cell is two tiles square with one palette.
; Both are drawn at power-on, into a nametable each, so changing screens is only a move of the camera.

        .include "collector.inc"

GREEN = 0
BLUE  = 1
PINK  = 2
GOLD  = 3

        .segment "RODATA"
; Text to write over the maps. In it, an "a" is the block that the big letters are made of.
.macro caption nametable, column, row, text
        .byte >(nametable - NAMETABLE_0), column, row, text, 0
.endmacro

captions:
        caption NAMETABLE_0, 2, 2, "SCORE"
        caption NAMETABLE_1, 3, 5, "aaa a aa  aaa aaa a   a a"
        caption NAMETABLE_1, 3, 6, "a   a a a a   a   a   a a"
        caption NAMETABLE_1, 3, 7, "aa  a a a aa  aa  a   aaa"
        caption NAMETABLE_1, 3, 8, "a   a aa  a   a   a    a "
        caption NAMETABLE_1, 3, 9, "a   a a a a   a   a    a "
        caption NAMETABLE_1, 3, 10, "a   a a a aaa a   aaa  a "
        caption NAMETABLE_1, 8, 15, "GATHER 30 SPARKS"
        caption NAMETABLE_1, 10, 18, "PRESS  START"
        .byte $FF

; Each kind of cell has a letter in the maps, a first tile and a palette. Kind 0 is open ground.
.define KINDS ".,*BTMo[=]{~}s^m -h"
;             .   ,   *   B   T   M   o   [   =   ]   {   ~   }   s   ^   m       -   h
kind_art:
        .byte 0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 16, 16
kind_palette:
        .byte GREEN, GREEN, PINK, GREEN, GREEN, PINK, GREEN, BLUE, BLUE, BLUE
        .byte BLUE, BLUE, BLUE, BLUE, GREEN, GOLD, GOLD, BLUE, PINK

; From here on, a string's letters assemble as the numbers of their kinds.
        .repeat .strlen(KINDS), kind
            .charmap .strat(KINDS, kind), kind
        .endrepeat

garden_map:
        .byte "                "
        .byte "      hh--      "
        .byte "TBBTBBBTTBBBTBBT"
        .byte "B*............*B"
        .byte "B.........[=]..B"
        .byte "T....M....{~}..T"
        .byte "B...*B.........B"
        .byte "B..............B"
        .byte "B..............B"
        .byte "T.o.......BT...T"
        .byte "B.........M*...B"
        .byte "B.....[]......oB"
        .byte "BM....{}.......B"
        .byte "TB*.........*MBT"
        .byte "BTBBBTBBBBTBBBTB"
        .assert * - garden_map = 240, error, "A map needs 15 rows of 16 letters"

title_map:
        .byte "  s      s      "
        .byte "s    s       m s"
        .byte "                "
        .byte "                "
        .byte "                "
        .byte "                "
        .byte " s         s    "
        .byte "--------------s-"
        .byte "s--------------s"
        .byte "                "
        .byte "^^^^^^^^^^^^^^^^"
        .byte "TB..*.....T..BTB"
        .byte "B.M...[==]...*.T"
        .byte "..,*..{~~}.M,.o."
        .byte "BBTBBBBBBTBBBBTB"
        .assert * - title_map = 240, error, "A map needs 15 rows of 16 letters"

palette:
        .byte $0F, $0B, $1B, $2B        ; leaves and stones; $0B is the ground in every palette
        .byte $0F, $0B, $11, $31        ; water and stars
        .byte $0F, $0B, $15, $35        ; flowers and hearts
        .byte $0F, $0B, $28, $38        ; text and the moon
        .byte $0F, $07, $28, $30        ; the firefly
        .byte $0F, $01, $2C, $30        ; sparks
        .byte $0F, $0F, $23, $30        ; bats
        .byte $0F, $0F, $17, $37        ; toads

        .segment "GAME_ZEROPAGE": zeropage
map:    .res 2
page:   .res 1                  ; the high byte of the nametable's address
cell:   .res 1
corner: .res 1                  ; 0 for the top half of a cell, 2 for the bottom half

        .segment "CODE"
; Rendering must be off.
.proc draw_screens
        set_word pointer, palette
        jsr call_load_palette
        set_word map, garden_map
        lda #>NAMETABLE_0
        jsr draw_map
        set_word map, title_map
        lda #>NAMETABLE_1
        jsr draw_map
        ; falls through
.endproc

.proc draw_captions
        set_word map, captions
next:   jsr next_byte
        bmi done
        sta page
        jsr next_byte
        tax
        jsr next_byte
        tay
        jsr call_tile_addr
        lda ppu_address+1
        ora page
        sta PPUADDR
        lda ppu_address
        sta PPUADDR
letter: jsr next_byte
        beq next
        sta PPUDATA
        bne letter
done:   rts
.endproc

; Loads the byte at map, and moves map on.
.proc next_byte
        ldy #0
        lda (map),y
        inc map
        bne done
        inc map+1
done:   ora #0                  ; set N and Z from the byte
        rts
.endproc

; Fills the nametable whose address has the high byte A.
.proc draw_map
        bit PPUSTATUS
        sta PPUADDR
        ldy #0
        sty PPUADDR
row:    sty cell
        lda #0
        jsr draw_half_row
        lda #2
        jsr draw_half_row
        cpy #240
        bne row

        ldy #0                  ; the attributes follow the tiles, a byte for each 2 by 2 cells
square: sty cell
        ldx #3
quarter:
        lda cell
        ora quarters,x
        cmp #240
        bcc inside
        lda #0                  ; the last row of attributes hangs over the map's edge
inside: tay
        lda (map),y
        tay
        asl corner
        asl corner
        lda kind_palette,y
        ora corner
        sta corner
        dex
        bpl quarter
        sta PPUDATA
        lda cell
        ora #$11                ; step over the odd columns and the odd rows
        clc
        adc #1
        and #$EE
        tay
        bne square
        rts
.endproc

; Writes a row of tiles from the 16 cells that start at cell, and leaves Y at the cell after them.
.proc draw_half_row
        sta corner
        ldy cell
next:   lda (map),y
        tax
        bne look_up
        tya                     ; scatter tufts over the open ground, on a slanting pattern
        .repeat 3
        lsr a
        .endrepeat
        sty argument
        adc argument
        and #%00000011
        bne look_up
        inx
look_up:
        lda kind_art,x
        asl a
        asl a
        ora corner
        ora #TILE_SCENERY
        sta PPUDATA
        ora #1
        sta PPUDATA
        iny
        tya
        and #$0F
        bne next
        rts
.endproc

        .segment "RODATA"
quarters: .byte $00, $01, $10, $11
