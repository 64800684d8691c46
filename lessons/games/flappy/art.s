; Every tile of Flock. A line of numbers is one tile, and a block of lines is one row of a
; picture. Open this file in the tile editor to see and change them.

        .include "flappy.inc"
        .include "art.inc"

        .segment "GAME_CHARS"

; The winner's crown
        art_at TILE_CROWN
        .byte $00,$00,$99,$00,$24,$00,$5A,$FF, $00,$00,$99,$99,$DB,$FF,$FF,$00

; A bird with its wing up, and down
        art_at TILE_BIRD
        .byte $00,$02,$05,$3C,$7C,$7E,$7E,$DF, $00,$00,$02,$03,$3B,$3D,$3D,$3E
        .byte $00,$40,$B0,$08,$7C,$7C,$7C,$3F, $00,$00,$40,$F0,$B8,$F0,$F0,$F0

        .byte $AF,$9E,$40,$23,$17,$0F,$03,$00, $5E,$61,$3F,$1F,$0F,$03,$00,$00
        .byte $1F,$1F,$1E,$CC,$E8,$F0,$C0,$00, $EE,$E0,$EC,$F0,$F0,$C0,$00,$00

        .byte $00,$04,$05,$0C,$10,$D0,$A0,$9E, $00,$00,$02,$03,$0F,$0F,$5F,$61
        .byte $00,$80,$B0,$08,$7C,$7C,$7C,$3F, $00,$00,$40,$F0,$B8,$F0,$F0,$F0

        .byte $6F,$5F,$7E,$7D,$3B,$0F,$03,$00, $1E,$3E,$3D,$3B,$07,$03,$00,$00
        .byte $1F,$1F,$1E,$CC,$E8,$F0,$C0,$00, $EE,$E0,$EC,$F0,$F0,$C0,$00,$00

; A bird that has crashed
        art_at TILE_DAZED
        .byte $00,$04,$0A,$07,$1F,$2F,$47,$80, $00,$00,$04,$00,$07,$1F,$3F,$7F
        .byte $00,$40,$A0,$E0,$F8,$F4,$E3,$0F, $00,$00,$40,$00,$E0,$F8,$FC,$F6

        .byte $BC,$DE,$7E,$7C,$38,$0C,$03,$00, $43,$3D,$3D,$3B,$07,$03,$00,$00
        .byte $0F,$AF,$46,$A4,$08,$10,$E0,$00, $F0,$56,$B8,$58,$F0,$E0,$00,$00

; An egg
        art_at TILE_EGG
        .byte $00,$03,$07,$0E,$0E,$1F,$17,$23, $00,$00,$03,$07,$07,$0F,$0F,$1F
        .byte $00,$C0,$E0,$70,$70,$F8,$E8,$C4, $00,$00,$C0,$E0,$E0,$F0,$F0,$F8

        .byte $27,$3E,$3C,$3C,$1E,$0F,$03,$00, $1F,$1F,$1F,$1F,$0F,$03,$00,$00
        .byte $C4,$6C,$3C,$3C,$78,$F0,$C0,$00, $F8,$F8,$F8,$F8,$F0,$C0,$00,$00

; A pipe, and its rim
        art_at TILE_PIPE
        .byte $DD,$DC,$DD,$DC,$DD,$DC,$DD,$DC, $3F,$3F,$3F,$3F,$3F,$3F,$3F,$3F
        .byte $00,$80,$00,$80,$00,$80,$00,$80, $FF,$FF,$FF,$FF,$FF,$FF,$FF,$FF
        .byte $01,$00,$01,$00,$01,$00,$01,$00, $FE,$FF,$FE,$FF,$FE,$FF,$FE,$FF
        .byte $2F,$B7,$2F,$B7,$2F,$B7,$2F,$B7, $D0,$48,$D0,$48,$D0,$48,$D0,$48

        .byte $FF,$FF,$BA,$B9,$BA,$B9,$81,$FF, $00,$7F,$7F,$7F,$7F,$7F,$7E,$00
        .byte $FF,$FF,$00,$00,$00,$00,$55,$FF, $00,$FF,$FF,$FF,$FF,$FF,$AA,$00
        .byte $FF,$FF,$00,$00,$00,$00,$55,$FF, $00,$FF,$FF,$FF,$FF,$FF,$AA,$00
        .byte $FF,$F1,$4B,$27,$4B,$27,$7F,$FF, $00,$FE,$B4,$D8,$B4,$D8,$80,$00

        .include "font.inc"

; a: the block of the big letters
        art_at 'a'
        .byte $FF,$81,$A1,$81,$81,$81,$81,$FF, $FE,$FE,$FE,$FE,$FE,$FE,$FE,$00

; b to i: a cloud
        .byte $00,$00,$00,$00,$01,$01,$0F,$1F, $00,$00,$00,$00,$01,$01,$0F,$1F
        .byte $00,$3F,$7F,$FF,$FF,$FF,$FF,$FF, $00,$3F,$7F,$FF,$FF,$FF,$FF,$FF
        .byte $00,$00,$80,$CC,$FF,$FF,$FF,$FF, $00,$00,$80,$CC,$FF,$FF,$FF,$FF
        .byte $00,$00,$00,$00,$00,$80,$C0,$F8, $00,$00,$00,$00,$00,$80,$C0,$F8

        .byte $3F,$3F,$7F,$3F,$1F,$00,$00,$00, $3F,$3F,$7F,$3F,$3F,$1F,$0F,$00
        .byte $FF,$FF,$FF,$FF,$FF,$00,$00,$00, $FF,$FF,$FF,$FF,$FF,$FF,$FF,$00
        .byte $FF,$FF,$FF,$FF,$FF,$00,$00,$00, $FF,$FF,$FF,$FF,$FF,$FF,$FF,$00
        .byte $FC,$FC,$FC,$F8,$F0,$00,$00,$00, $FC,$FE,$FE,$FE,$FE,$FC,$F8,$00

; j to q: the town
        .byte $00,$00,$00,$00,$00,$00,$50,$00, $00,$00,$01,$01,$01,$F9,$F9,$F9
        .byte $00,$00,$00,$A8,$00,$A8,$00,$A8, $20,$70,$FC,$FC,$FC,$FC,$FC,$FC
        .byte $00,$00,$00,$00,$00,$00,$00,$00, $00,$00,$00,$00,$00,$00,$30,$78
        .byte $00,$00,$00,$00,$50,$00,$50,$00, $00,$00,$00,$F8,$F8,$F8,$F8,$F8

        .byte $50,$00,$50,$00,$00,$00,$00,$00, $F9,$FF,$FF,$FF,$FF,$FF,$FF,$FF
        .byte $00,$50,$00,$50,$00,$00,$00,$00, $FC,$FD,$FF,$FF,$FF,$FF,$FF,$FF
        .byte $00,$00,$48,$00,$00,$00,$00,$00, $FC,$FE,$FF,$FF,$FF,$FF,$FF,$FF
        .byte $50,$00,$52,$00,$00,$00,$00,$00, $FF,$FF,$FF,$FF,$FF,$FF,$FF,$FF

; r to u: the tops of the bushes
        .byte $3F,$FF,$C0,$00,$18,$24,$00,$00, $C0,$3F,$FF,$FF,$FF,$FF,$FF,$FF
        .byte $00,$CF,$FF,$30,$20,$00,$0C,$12, $FF,$30,$CF,$DF,$FF,$FF,$FF,$FF
        .byte $3C,$FF,$C3,$80,$0C,$12,$00,$00, $C3,$3C,$7F,$FF,$FF,$FF,$FF,$FF
        .byte $00,$3F,$FF,$C2,$80,$00,$0C,$12, $FF,$C0,$3D,$7F,$FF,$FF,$FF,$FF

; v: bushes; w to z: grass and the earth under it
        .byte $00,$00,$00,$44,$00,$AA,$55,$FF, $FF,$FF,$FF,$BB,$FF,$55,$AA,$00
        .byte $FF,$FF,$FF,$FF,$FF,$F7,$62,$00, $FF,$FF,$FF,$FF,$F7,$6A,$9D,$FF
        .byte $00,$55,$FF,$FF,$FF,$FF,$FF,$FF, $FF,$AA,$00,$00,$00,$00,$00,$00
        .byte $FF,$FF,$FF,$FF,$FF,$FF,$FF,$FF, $00,$00,$00,$00,$00,$00,$00,$00
        .byte $FF,$DF,$FF,$FF,$FD,$FF,$FF,$FF, $00,$20,$00,$00,$02,$00,$00,$00
