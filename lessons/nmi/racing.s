; Shows a mistake: a loop that takes no notice of the PPU's timing.

        .include "demo.inc"
        .include "flight.inc"

; Moves sprite 0 as fast as the CPU can.
.proc main
        jsr set_up_sprite
        lda #0
        jsr show_picture
loop:   inc oam+OAM_X
        lda #0
        sta OAMADDR
        lda #>oam
        sta OAMDMA
        jmp loop
.endproc

nmi:    rti
