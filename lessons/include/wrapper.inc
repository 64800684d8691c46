; Macros that join an answer to a game, without changing a letter of the answer:
;
;         __wrapper call_add_sat          ; the name that the game calls
;         .importzp argument
;         __give amount, argument         ; the answer's variable, then the game's
;         __call add_sat
;         __end_wrapper                   ; before this, any number of __take lines
;         .include "add-sat/solution.s"
;
; The answer receives the caller's A, X, Y and flags. The caller gets back the answer's A and carry,
; with N and Z to match A, and always its own X and Y, so a faulty answer cannot derail its loops.
;
; The wrapper comes first, so that nothing in the answer (.define, .end) can reach it, and it sits in
; a scope with no name, so that its names cannot meet the answer's.

.macro __wrapper name
        .scope
        .export name
        .importzp wrapper_a, wrapper_x, wrapper_y
        .segment "CODE"
name:   php
        sta wrapper_a
        stx wrapper_x
        sty wrapper_y
.endmacro

; Copies a byte from the game to the answer. Put an indexed source in braces: {birds_y,x}.
; The "a:" asks for a full address, which reaches the variable wherever the answer declares it.
.macro __give variable, source
        lda source
        sta a: ::variable
.endmacro

.macro __give_word variable, source
        __give variable, source
        __give variable+1, source+1
.endmacro

; Until the next line that changes it, Y is as the answer left it.
; The answer's code lies after its wrapper, unless .org has told it that it is somewhere else.
.macro __call routine
        .assert ::routine > *, lderror, .sprintf("Take the .org line out of %s: in a game, the linker chooses where a routine goes", .string(routine))
        lda wrapper_a
        ldx wrapper_x
        ldy wrapper_y
        plp
        jsr ::routine
        php
        sta wrapper_a
        ldx wrapper_x
.endmacro

; Copies a byte from the answer to the game.
.macro __take variable, target
        lda a: ::variable
        sta target
.endmacro

.macro __take_word variable, target
        __take variable, target
        __take variable+1, target+1
.endmacro

; Copies count bytes (128 at most) of a buffer, from the offset in Y on.
.macro __take_bytes variable, target, count
        .local next
        ldx #count
next:   lda a: ::variable,y
        sta target,y
        iny
        dex
        bne next
.endmacro

.macro __end_wrapper
        plp
        ldx wrapper_x
        ldy wrapper_y
        lda wrapper_a
        rts
        .endscope
.endmacro
