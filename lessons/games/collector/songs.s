; The music of Firefly. A bar is two bass notes and then eight steps of melody.

        .include "collector.inc"
        .include "../common/song.inc"

        .segment "RODATA"
title_song:
        .byte 14
        bar A3, E4,     A4, __, C5, E5, __, __, B4, __
        bar F3, C4,     A4, __, C5, F5, __, __, E5, __
        bar C4, G4,     G4, __, C5, E5, __, G5, E5, __
        bar E3, B3,     D5, __, B4, __, Gs4, __, __, __
        .byte AGAIN

garden_song:
        .byte 9
        bar A3, E4,     A4, __, C5, A4, E5, __, __, D5
        bar A3, E4,     C5, __, B4, C5, A4, __, __, __
        bar F3, C4,     F4, __, A4, F4, C5, __, __, D5
        bar G3, D4,     B4, __, G4, A4, B4, __, __, __
        bar A3, E4,     A4, __, C5, A4, E5, __, __, G5
        bar C4, G4,     E5, __, D5, E5, C5, __, __, __
        bar D4, A3,     D5, F5, __, D5, A4, __, C5, __
        bar E3, B3,     B4, __, Gs4, __, E4, __, Gs4, __
        .byte AGAIN

won_song:
        .byte 6
        bar A3, E4,     A4, Cs5, E5, A5, __, E5, A5, __
        bar D4, E4,     Fs5, __, A5, __, B5, __, Gs5, __
        .byte A5, A3, FINISH

lost_song:
        .byte 10
        bar F3, E3,     E5, __, C5, __, B4, A4, Gs4, __
        .byte A4, A2, FINISH
