; The endless course. Two layouts are on the screen at a time, one in each nametable. Each column of
; the right one is drawn just before it scrolls into view.

        .include "flappy.inc"

EASY_SCREENS = 4                ; before the hard layouts join in
ROWS         = 30

        .segment "GAME_ZEROPAGE": zeropage
left_layout:      .res 2
right_layout:     .res 2
waiting_layout:   .res 2
right_attributes: .res 2
right_tiles:      .res 2

        .segment "GAME_BSS"
new_column: .res ROWS
easy_left:  .res 1

        .segment "RODATA"
day:    .byte $21, $02, $31, $30        ; clouds, the town and text
        .byte $21, $0A, $1A, $2A        ; green pipes and bushes
        .byte $21, $07, $17, $29        ; the ground
        .byte $21, $06, $27, $38        ; copper pipes and the title
        .byte $21, $0F, $28, $30        ; the four birds
        .byte $21, $0F, $16, $30
        .byte $21, $0F, $11, $30
        .byte $21, $0F, $24, $30
dusk:   .byte $03, $0F, $04, $14
        .byte $03, $0F, $0B, $1B
        .byte $03, $0F, $07, $0A
        .byte $03, $0F, $07, $17

        .segment "CODE"
; Draws the title by scrolling it in, unseen. Rendering must be off.
.proc draw_first_screen
        set_word pointer, day
        jsr call_load_palette
        set_word right_layout, title_layout
next:   jsr queue_column
        lda #0
        jsr flush_queue
        lda camera_x
        clc
        adc #8
        sta camera_x
        bne next
        inc camera_page
        set_word left_layout, title_layout
        rts
.endproc

.proc start_course
        lda #EASY_SCREENS
        sta easy_left
        jsr choose_layout
        lda waiting_layout
        sta right_layout
        lda waiting_layout+1
        sta right_layout+1
        ; falls through
.endproc

.proc choose_layout
        set_word pointer, all_layouts
        lda easy_left
        beq pick
        dec easy_left
        set_word pointer, easy_layouts
pick:   jsr random_byte
        jmp call_pick_layout
.endproc

.proc advance_world
        jsr scroll
        bcs choose_layout
        rts
.endproc

.proc start_rewind
        set_word waiting_layout, title_layout
        rts
.endproc

; Scrolls by a whole column. Sets the carry when the title fills the screen.
.proc rewind_world
        lda #8
        sta argument
next:   jsr scroll
        bcs new_screen
        dec argument
        bne next
        rts
new_screen:
        lda left_layout
        cmp #<title_layout
        bne not_yet
        lda left_layout+1
        cmp #>title_layout
        bne not_yet
        rts
not_yet:
        clc
        rts
.endproc

; Scrolls by a pixel. Sets the carry if that began a new screen.
.proc scroll
        lda camera_x
        and #7
        bne move
        jsr queue_column
move:   jmp call_scroll_step
.endproc

; Queues the first column beyond the right edge, and with every fourth column its attributes.
.proc queue_column
        jsr call_layout_ptrs
        lda camera_x
        jsr call_to_tile
        tax
        jsr call_draw_column
        ldy #0
        jsr call_tile_addr
        jsr aim_right
        jsr queue_down
tile:   lda new_column,y
        jsr queue_byte
        iny
        cpy #ROWS
        bne tile

        txa
        and #3
        bne done
        tay
colours:
        jsr call_attr_addr
        jsr aim_right
        jsr queue_across
        tya
        pha
        lda ppu_address
        and #63                 ; a layout's attributes are in the PPU's order
        tay
        lda (right_attributes),y
        jsr queue_byte
        pla
        clc
        adc #4
        tay
        cpy #ROWS
        bcc colours
done:   rts
.endproc

; Moves ppu_address from the first nametable to the one that is on the right.
.proc aim_right
        lda camera_page
        bne done
        lda ppu_address+1
        ora #>NAMETABLE_1
        sta ppu_address+1
done:   rts
.endproc

; These two change the background's colours.
queue_dusk:
        ldx #dusk - day
        bne queue_colours
queue_day:
        ldx #0
.proc queue_colours
        set_word ppu_address, PALETTE_RAM
        jsr queue_across
        ldy #16
next:   lda day,x
        jsr queue_byte
        inx
        dey
        bne next
        rts
.endproc
