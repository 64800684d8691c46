/* Programs from a grammar. In a rule, a backquote and a letter stand for a choice from that
 * letter's rule; `u is a number that no other line has, and `r is a random byte. */
#include "tests/engine/asm/harness.h"

#include <string.h>

enum { DEEPEST = 9, STATEMENTS = 24 };

/* Past DEEPEST the first choice is taken, so that one must not lead back to its own rule. */
static const char *const rules[128] = {
    ['n'] = "`r?`r?0?1?2?255?256?$1234?%1010?'a'?0Fh",
    ['c'] = "`n?SMALL?LARGE?::SMALL?count?Kind::two?Point::py?.sizeof(Point)?TWICE",
    ['a'] = ("early?zp?zp_late?ram?late?LATE_SMALL?LATE_LARGE?::zp?::early?alias?alias_late?"
             "shared?shared_zp?*?`c?`c"),
    ['o'] = "+?-?+?-?*?&?|?^? .mod 7+?/3+?<<1|?>>2+",
    ['b'] = "=?<>?<?>?<=?>=?&&?||? .xor ",
    ['e'] = ("`a?`a?`a?`e`o`e?`e`b `e?(`e)?-`a?~`a?<`a?>`a?^`a?(!`e)?.loword(`e)?.min(`e, `e)?"
             ".max(`a, `n)?late-early"),
    ['k'] =
        ("`n?`n?::SMALL?::LARGE?::count?`k`o`k?(`k`b `k)?.defined(`s)?.referenced(`s)?"
         ".const(`e)?.strlen(`t)?.tcount({`m})?.match({`m}, {`m})?.xmatch({`m}, {`m})?.blank()"),
    ['s'] = "zp?zp_late?early?late?SMALL?LATE_SMALL?nothing",
    ['t'] = "\"ab\"?\"\"?.string(`k)?.concat(`t, `t)?.sprintf(\"%04X%s\", `k, `t)",
    ['m'] = ("`a?`a?`a+`r?`a,x?`a,y?`a+1,x?<`a?>`a?.loword(`e)?0+(`e)&$FF?0+(`e)&$FFFF,x?a:`a?"
             "(zp),y?(zp_late,x)?(SMALL+1),y?#<(`e)?#>`a?late-early"),
    ['i'] = "lda?adc?and?cmp?eor?ora?sbc?LDA",
    ['l'] = ("nop?`i `m?`i `m?`i `m?`i `m?ldx `a?ldy `a,x?inc `a?stx zp,y?asl?ror a?jmp `a?"
             "jsr `a?.byte <(`e), `t?.word .loword(`e)?.dbyt `a?.dword `a?.lobytes `e, `e?"
             ".hibytes `e?.asciiz `t?.res (`k)&7?.res 2, `r?.align 4?.charmap 'a', `r?"
             "::count .set (`k)&$1FF?label`u: `i `m?name`u = `e?: bne :-?bcc :+\n`i `m\n:?"
             "use {`m}?use {`m}, `r?countdown `r&3?.byte .left(1, {`r+`r}), .right(1, {`r+`r})?"
             "jeq early?jcs late?add #`r?.tag Point?.ident(.sprintf(\"made%d\", `u)):?"
             ".if `k\n`l\n.elseif `k\n`l\n.else\n`l\n.endif?.ifdef `s\n`l\n.endif?"
             ".repeat (`k)&3, round\n`i `m\n.byte round\n.endrepeat?"
             ".proc routine`u\n`l\n`l\n`l\n.endproc?.scope\n`l\n`l\n`l\n.endscope?"
             ".scope\n`l\n`s = `n\n`l\n.endscope?.pushseg\n.rodata\n.word `a\n.popseg"),
};

static const char prologue[] =
    ".macpack generic\n.macpack longbranch\n.import shared\n.importzp shared_zp\n"
    "SMALL = 9\nLARGE = $345\ncount .set 3\n.define TWICE 2*3\n"
    ".enum Kind\none = $FF\ntwo\n.endenum\n.struct Point\npx .word\npy .byte 3\n.endstruct\n"
    ".macro use operand, extra\n.local here\nhere: lda operand\n.ifnblank extra\n"
    ".byte extra, <here, .paramcount\n.endif\n.endmacro\n"
    ".macro countdown n\n.if (n) = 0\n.exitmacro\n.endif\n.byte n\ncountdown (n)-1\n.endmacro\n"
    ".zeropage\n.res 3\nzp: .res 2\n.bss\nram: .res 2\n.code\nearly: nop\n"
    "alias = zp+1\nalias_late = zp_late+1\n";

static const char epilogue[] =
    "late: rts\nLATE_SMALL = 7\nLATE_LARGE = $789\n.zeropage\nzp_late: .res 2\n"
    "@@ other.s\n.export shared\n.exportzp shared_zp\nshared: rts\n.zeropage\nshared_zp: .res 1\n";

static void expand(GRand *random, GString *out, char letter, int depth) {
    g_auto(GStrv) choices = g_strsplit(rules[(int)letter], "?", -1);
    int choice = depth > DEEPEST ? 0 : g_rand_int_range(random, 0, (int)g_strv_length(choices));
    for (const char *p = choices[choice]; *p; p++) {
        if (*p != '`')
            g_string_append_c(out, *p);
        else if (*++p == 'u')
            g_string_append_printf(out, "%zu", out->len);
        else if (*p == 'r')
            g_string_append_printf(out, "%d", g_rand_int_range(random, 0, 256));
        else
            expand(random, out, *p, depth + (*p == 'l' ? 2 : 1));
    }
}

char *random_program(GRand *random) {
    GString *out = g_string_new(prologue);
    for (int i = 0; i < STATEMENTS; i++) {
        expand(random, out, 'l', 0);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, epilogue);
    return g_string_free(out, FALSE);
}
