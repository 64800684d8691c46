; The cartridge's header, what happens at power-on, and the heartbeat of 60 frames a second.

        .include "common.inc"

        .segment "GAME_HEADER"
        .byte "NES", $1A
        .byte 2                 ; 32 KiB of program
        .byte 1                 ; 8 KiB of tiles
        .byte %00000001         ; mapper 0, with the two nametables side by side

        .segment "GAME_VECTORS"
        .addr on_nmi, on_reset, on_irq

        .segment "GAME_ZEROPAGE": zeropage
frame_ready: .res 1             ; 1 when the game has finished a frame and the NMI may show it
frame_count: .res 1
lag_frames:  .res 1             ; how often the NMI came too soon; it should stay 0
camera_x:    .res 1
camera_page: .res 1             ; the nametable at the left of the screen
random_seed: .res 1
pointer:     .res 2             ; these two carry values into a routine, and last no longer
argument:    .res 2
wrapper_a:   .res 1             ; see wrapper.inc
wrapper_x:   .res 1
wrapper_y:   .res 1

        .segment "CODE"
.proc on_reset
        sei
        cld
        ldx #$40
        stx APUFRAME            ; no interrupts from the sound chip
        ldx #$FF
        txs
        inx
        stx PPUCTRL             ; after the Reset button, the PPU may still be running
        stx PPUMASK
        stx DMC_FREQ
        stx APUSTATUS

        bit PPUSTATUS           ; the flag may be set by chance at power-on
        jsr wait_for_vblank
        txa
clear:  .repeat 8, page
        sta $100 * page,x
        .endrepeat
        inx
        bne clear
        jsr wait_for_vblank     ; the PPU takes two frames to warm up
        jmp run_game
.endproc

.proc wait_for_vblank
again:  bit PPUSTATUS
        bpl again
        rts
.endproc

; Switches the NMI on, once the first screen is drawn. From here on only the NMI touches the PPU.
.proc start_frames
        jsr wait_for_vblank     ; so that the first frame has all of its time
        lda #CTRL_NMI
        sta PPUCTRL
        rts
.endproc

; Hands the frame to the NMI, and returns when it has been taken.
.proc finish_frame
        jsr step_song
        inc frame_ready
wait:   lda frame_ready
        bne wait
        inc frame_count
        rts
.endproc

.proc on_nmi
        pha
        txa
        pha
        tya
        pha
        lda frame_ready
        bne show
        inc lag_frames          ; half a frame's work is worse than the old picture again
        jmp done

show:   lda #0
        sta OAMADDR
        lda #>sprite_page
        sta OAMDMA
        lda #CTRL_NMI
        jsr flush_queue
        lda camera_x            ; last, because writing to PPUADDR disturbs the scroll
        sta PPUSCROLL
        lda #0
        sta PPUSCROLL
        sta frame_ready
        lda camera_page
        and #1
        ora #CTRL_NMI
        sta PPUCTRL
        lda #MASK_SHOW_ALL
        sta PPUMASK

done:   pla
        tay
        pla
        tax
        pla
        rti
.endproc

on_irq: rti

; Leaves a random byte in A. Keeps X and Y.
; One step of rand8 only shifts its last result, so this takes three and stirs in the time.
.proc random_byte
        jsr call_rand8
        jsr call_rand8
        jsr call_rand8
        eor frame_count
        rts
.endproc
