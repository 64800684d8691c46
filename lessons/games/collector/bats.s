; Bats steer towards the firefly, but they turn slowly, so they swoop past it.
; One more wakes up every few sparks. Only a bat's body hurts, not its wings.

        .include "collector.inc"

BATS   = 4
NEAR   = 8                      ; bats turn back at these positions, on either axis
FAR    = 232

        .segment "GAME_BSS"
awake:  .res 1
; The two axes obey one rule, so they share arrays: x for each bat, and then y for each bat.
position: .res 2 * BATS
fraction: .res 2 * BATS         ; in 256ths of a pixel
speed:    .res 2 * BATS         ; signed, in 32nds of a pixel a frame
bats_x = position
bats_y = position + BATS

        .segment "RODATA"
wakes_at:  .byte 27, 21, 14, 7  ; sparks left
top_speed: .byte 24, 36, 46, 30 ; for x...
           .byte 24, 30, 36, 46 ; ...and for y

        .segment "CODE"
.proc reset_bats
        lda #0
        sta awake
        rts
.endproc

.proc update_bats
        jsr wake_a_bat
        ldx awake
next:   dex
        bmi done
        lda hero_x
        jsr fly
        txa
        pha
        ora #BATS               ; the same bat's other axis
        tax
        lda hero_y
        jsr fly
        pla
        tax
        lda bats_x,x
        ldy bats_y,x
        jsr hurt_hero
        jmp next
done:   rts
.endproc

; If it is time, starts the next bat in the top corner that is farther from the firefly.
.proc wake_a_bat
        ldx awake
        cpx #BATS
        beq done
        lda wakes_at,x
        cmp sparks_left
        bcc done
        inc awake
        lda #NEAR
        sta bats_y,x
        bit hero_x
        bmi place
        lda #FAR
place:  sta bats_x,x
        lda #0
        sta speed,x
        sta speed+BATS,x
        lda #2
        ldy #3
        jmp play_noise
done:   rts
.endproc

; Steers axis X towards the position in A, and moves along it. Keeps X.
.proc fly
        ldy shield
        cpy #60
        bcc chase
        cmp position,x          ; just after a bite, the bats back off
        bcc faster
        bcs slower
chase:  cmp position,x
        bcc slower

faster: lda speed,x
        ldy top_speed,x
        jsr call_signed_ge
        bcs move
        inc speed,x
        jmp move
slower: lda #0
        sec
        sbc top_speed,x
        ldy speed,x
        jsr call_signed_ge      ; is -top_speed >= speed?
        bcs move
        dec speed,x

move:   lda speed,x             ; times 8 makes 256ths, as a signed word in argument and A
        ldy #0
        cmp #$80
        bcc extend
        dey
extend: sty argument
        .repeat 3
        asl a
        rol argument
        .endrepeat
        clc
        adc fraction,x
        sta fraction,x
        lda argument
        adc position,x
        cmp #NEAR
        bcc stop
        cmp #FAR + 1
        bcs stop
        sta position,x
        rts
stop:   lda #0
        sta speed,x
        rts
.endproc

.proc draw_bats
        lda #STYLE_BAT
        sta pen_style
        ldx awake
next:   dex
        bmi done
        lda bats_x,x
        sec
        sbc #4                  ; the body is in the middle of 16 pixels
        sta pen_x
        lda bats_y,x
        sta pen_y
        lda frame_count
        lsr a
        lsr a
        and #2                  ; wings up or down
        clc
        adc #TILE_BAT
        pha
        jsr put_sprite
        pla
        ora #1
        jsr put_sprite
        jmp next
done:   rts
.endproc
