; A game loop that takes one step in each frame.

        .include "demo.inc"
        .include "flight.inc"

        .segment "ZEROPAGE"
frame_ready: .res 1

        .segment "CODE"
; Moves sprite 0 one pixel in each frame.
.proc main
        jsr set_up_sprite
        lda #CTRL_NMI   ; goes to PPUCTRL
        jsr show_picture
loop:   inc oam+OAM_X   ; think
        jsr end_frame   ; hand over, and wait
        jmp loop
.endproc

.proc end_frame
        inc frame_ready
wait:   lda frame_ready
        bne wait
        rts
.endproc

.proc nmi
        pha
        lsr frame_ready
        bcc done
        lda #0
        sta OAMADDR
        lda #>oam
        sta OAMDMA
done:   pla
        rti
.endproc
