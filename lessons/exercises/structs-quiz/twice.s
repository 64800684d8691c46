.macro double
        asl a
.endmacro

.macro times_four
        double
        double
.endmacro

        lda #3
        times_four
        times_four
