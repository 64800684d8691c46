; How to write a song. Its first byte is the number of frames in a step. Then come up to 15 bars,
; and then AGAIN or FINISH.

__     = 0                      ; no new note
AGAIN  = $FE
FINISH = $FF

; The notes C2 to B6 are numbered from 1. Cs4 is C sharp.
.macro name_notes octave, number, name, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12
        .ifnblank name
            .ident(.sprintf("%s%d", name, octave)) = number
            name_notes octave, number + 1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12
        .endif
.endmacro
.repeat 5, index
        name_notes index + 2, 12 * index + 1, "C", "Cs", "D", "Ds", "E", "F", "Fs", "G", "Gs", "A", "As", "B"
.endrepeat

; Eight steps of melody, over a bass that goes between two notes.
.macro bar root, other, s1, s2, s3, s4, s5, s6, s7, s8
        .byte s1, root, s2, __, s3, other, s4, __
        .byte s5, root, s6, __, s7, other, s8, __
.endmacro
