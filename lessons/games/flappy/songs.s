; The music of Flock. A bar is two bass notes and then eight steps of melody.

        .include "flappy.inc"
        .include "../common/song.inc"

        .segment "RODATA"
lobby_song:
        .byte 12
        bar F3, C4,     A4, __, C5, __, F5, __, C5, A4
        bar As3, F4,    D5, __, __, F5, D5, __, __, __
        bar C4, G3,     G4, __, C5, __, E5, __, D5, C5
        bar F3, C4,     A4, __, __, G4, F4, __, __, __
        .byte AGAIN

flight_song:
        .byte 8
        bar F3, C4,     F4, A4, C5, __, A4, C5, F5, __
        bar F3, C4,     E5, __, D5, C5, __, A4, __, __
        bar As3, F4,    As4, D5, F5, __, D5, F5, G5, __
        bar C4, G3,     E5, __, D5, C5, __, G4, __, __
        bar D4, A3,     D5, __, D5, F5, __, D5, A4, __
        bar As3, F4,    As4, __, As4, D5, __, As4, F4, __
        bar G3, C4,     G4, A4, As4, D5, C5, __, E5, __
        bar F3, C4,     F5, __, C5, __, F4, __, __, __
        .byte AGAIN

result_song:
        .byte 7
        bar As3, C4,    __, __, D5, As4, E5, C5, G5, __
        .byte F5, F3, FINISH
