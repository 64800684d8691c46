; The PPU's memory is open only in vertical blank. So the game lists its changes here at leisure,
; and the NMI copies them in a hurry. An entry is a length, a step, an address and then the bytes.

        .include "common.inc"

        .segment "GAME_ZEROPAGE": zeropage
ppu_address: .res 2
queue_end:   .res 1
last_entry:  .res 1
held_x:      .res 1
control:     .res 1

        .segment "GAME_BSS"
queue:  .res 96                 ; about as much as one vertical blank has time for

        .segment "CODE"
; These two start an entry at ppu_address, going down the screen or across it. They keep X and Y.
queue_down:
        lda #CTRL_STEP_32
        bne start_entry
queue_across:
        lda #0
.proc start_entry
        stx held_x
        ldx queue_end
        stx last_entry
        sta queue+1,x
        lda #0
        sta queue,x
        lda ppu_address+1
        sta queue+2,x
        lda ppu_address
        sta queue+3,x
        txa
        clc
        adc #4
        sta queue_end
        ldx held_x
        rts
.endproc

; Adds A to the last entry. Every entry needs at least one byte. Keeps A, X and Y.
.proc queue_byte
        stx held_x
        ldx queue_end
        sta queue,x
        inc queue_end
        ldx last_entry
        inc queue,x
        ldx held_x
        rts
.endproc

; Copies every entry to the PPU and empties the queue. A is CTRL_NMI if the NMI is on, or else 0.
.proc flush_queue
        sta control
        bit PPUSTATUS
        ldx #0
entry:  cpx queue_end
        beq done
        ldy queue,x
        lda queue+1,x
        ora control
        sta PPUCTRL
        lda queue+2,x
        sta PPUADDR
        lda queue+3,x
        sta PPUADDR
copy:   lda queue+4,x
        sta PPUDATA
        inx
        dey
        bne copy
        inx
        inx
        inx
        inx
        bne entry
done:   lda #0
        sta queue_end
        rts
.endproc
