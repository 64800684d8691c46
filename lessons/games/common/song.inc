; How to write a song. Its first byte is the number of frames in a step. Then come up to 15 bars,
; and then AGAIN or FINISH.

__     = 0                      ; no new note
AGAIN  = $FE
FINISH = $FF

; The notes C2 to B6 are numbered from 1. Cs4 is C sharp.
.macro name_notes before, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12
        n1 = before + 1
        n2 = before + 2
        n3 = before + 3
        n4 = before + 4
        n5 = before + 5
        n6 = before + 6
        n7 = before + 7
        n8 = before + 8
        n9 = before + 9
        n10 = before + 10
        n11 = before + 11
        n12 = before + 12
.endmacro
        name_notes  0, C2, Cs2, D2, Ds2, E2, F2, Fs2, G2, Gs2, A2, As2, B2
        name_notes 12, C3, Cs3, D3, Ds3, E3, F3, Fs3, G3, Gs3, A3, As3, B3
        name_notes 24, C4, Cs4, D4, Ds4, E4, F4, Fs4, G4, Gs4, A4, As4, B4
        name_notes 36, C5, Cs5, D5, Ds5, E5, F5, Fs5, G5, Gs5, A5, As5, B5
        name_notes 48, C6, Cs6, D6, Ds6, E6, F6, Fs6, G6, Gs6, A6, As6, B6

; Eight steps of melody, over a bass that goes between two notes.
.macro bar root, other, s1, s2, s3, s4, s5, s6, s7, s8
        .byte s1, root, s2, __, s3, other, s4, __
        .byte s5, root, s6, __, s7, other, s8, __
.endmacro
