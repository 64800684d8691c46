.struct Pipe
        left    .byte
        picture .word
        top     .byte
        bottom  .byte
.endstruct

        ldx #Pipe::top
