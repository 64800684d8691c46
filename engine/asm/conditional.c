/* .if and its relatives. */
#include "engine/asm/assembler.h"

typedef enum {
    TEST_VALUE,
    TEST_BLANK,
    TEST_CONSTANT,
    TEST_DEFINED,
    TEST_REFERENCED,
    TEST_6502,
    TEST_65C02,
    TEST_65SC02,
    TEST_65816,
    TEST_4510,
    NEGATED = 16,
} Test;

static bool has_flag(Assembler *as, unsigned flag) {
    ScopedName name = parse_scoped_name(as);
    const Symbol *symbol = symbol_look_up(as, &name);
    return symbol && symbol->flags & flag;
}

static bool run_test(Assembler *as, Test test) {
    bool blank = stream_at_line_end(as);
    switch (test) {
    case TEST_VALUE: return parse_constant(as) != 0;
    case TEST_BLANK:
        while (!stream_at_line_end(as))
            stream_advance(as);
        return blank;
    case TEST_CONSTANT: return expr_estimate(as->build, parse_expression(as)).constant;
    case TEST_DEFINED: return has_flag(as, SYMBOL_DEFINED);
    case TEST_REFERENCED: return has_flag(as, SYMBOL_REFERENCED);
    case TEST_6502: return !(as->syntax & SYNTAX_UNOFFICIAL);
    default: return false;
    }
}

static Conditional *innermost(const Assembler *as) {
    return as->conditional_count ? &as->conditionals[as->conditional_count - 1] : NULL;
}

static void update_skipping(Assembler *as) {
    as->skipping = as->conditional_count && !innermost(as)->active;
}

/* If the test fails to parse, no branch is taken, so that none of them adds errors of its own. */
static void enter_branch(Assembler *as, int test) {
    Conditional *conditional = innermost(as);
    bool finished = conditional->finished;
    conditional->active = false;
    conditional->finished = true;
    as->skipping = finished;
    stream_advance(as);
    if (!finished) {
        bool taken = run_test(as, test & ~NEGATED) != ((test & NEGATED) != 0);
        conditional->active = conditional->finished = taken;
        /* ca65 lets anything follow a false .ifdef. */
        if (test != TEST_DEFINED)
            stream_expect_line_end(as);
    }
    update_skipping(as);
}

static void run_if(Assembler *as, int test) {
    Build *build = as->build;
    if (as->conditional_count == LIMIT_NESTING)
        BUILD_FAIL(build, build->statement, "limit",
                   _("look for a missing .endif, or a macro that uses itself and never stops"),
                   _("conditionals are nested more than %d deep"), LIMIT_NESTING);
    if (as->conditional_count == as->conditional_capacity)
        as->conditionals =
            build_grow(build, as->conditionals, sizeof(Conditional), &as->conditional_capacity, 0);
    as->conditionals[as->conditional_count++] =
        (Conditional){.place = stream_place(as), .finished = as->skipping};
    enter_branch(as, test);
}

static Conditional *require_open(Assembler *as) {
    if (!as->conditional_count) {
        statement_excuse(as);
        STATEMENT_FAIL(as, stream_place(as), "unopened-block", NULL,
                       _("`%s` has no `%s` to go with"), as->token.name->text, ".if");
    }
    return innermost(as);
}

static void run_else(Assembler *as, int with_test) {
    Conditional *conditional = require_open(as);
    if (conditional->in_else)
        STATEMENT_FAIL(as, stream_place(as), "second-else", _("is an .endif missing above?"),
                       _("this .if has already had its .else"));
    if (with_test) {
        enter_branch(as, TEST_VALUE);
        return;
    }
    conditional->in_else = true;
    conditional->active = !conditional->finished;
    update_skipping(as);
    stream_advance(as);
    stream_expect_line_end(as);
}

static void run_endif(Assembler *as, G_GNUC_UNUSED int argument) {
    require_open(as);
    as->conditional_count--;
    update_skipping(as);
    stream_advance(as);
    stream_expect_line_end(as);
}

/* ca65 skips by tokens rather than by lines, so a conditional counts wherever it stands. */
void conditional_skip(Assembler *as) {
    for (; as->token.kind != TOKEN_END && as->skipping; stream_advance(as)) {
        while (as->token.kind == TOKEN_CONDITIONAL) {
            as->build->statement = (Place){as->token.position, as->token.length, stream_origin(as)};
            as->token.name->keyword->run(as, as->token.name->keyword->argument);
        }
        if (!as->skipping || as->token.kind == TOKEN_END)
            return;
        if (as->token.kind == TOKEN_INVALID)
            mistake_invalid_token(as, SEVERITY_WARNING);
        while (as->next < as->end && as->next->kind != TOKEN_CONDITIONAL &&
               token_is_final(as->next))
            as->next++;
    }
}

void conditional_unwind(Assembler *as, uint32_t depth, bool quietly) {
    if (as->conditional_count > depth && !quietly && as->build->errors == as->errors_before)
        BUILD_ERROR(as->build, innermost(as)->place, "unclosed-block", NULL,
                    _("this `%s` has no `%s`"), ".if", ".endif");
    as->conditional_count = MIN(as->conditional_count, depth);
    update_skipping(as);
}

const Keyword conditional_keywords[] = {
    {".if", TOKEN_CONDITIONAL, TEST_VALUE, run_if},
    {".ifblank", TOKEN_CONDITIONAL, TEST_BLANK, run_if},
    {".ifnblank", TOKEN_CONDITIONAL, TEST_BLANK | NEGATED, run_if},
    {".ifconst", TOKEN_CONDITIONAL, TEST_CONSTANT, run_if},
    {".ifnconst", TOKEN_CONDITIONAL, TEST_CONSTANT | NEGATED, run_if},
    {".ifdef", TOKEN_CONDITIONAL, TEST_DEFINED, run_if},
    {".ifndef", TOKEN_CONDITIONAL, TEST_DEFINED | NEGATED, run_if},
    {".ifref", TOKEN_CONDITIONAL, TEST_REFERENCED, run_if},
    {".ifnref", TOKEN_CONDITIONAL, TEST_REFERENCED | NEGATED, run_if},
    {".ifp02", TOKEN_CONDITIONAL, TEST_6502, run_if},
    {".ifpc02", TOKEN_CONDITIONAL, TEST_65C02, run_if},
    {".ifpsc02", TOKEN_CONDITIONAL, TEST_65SC02, run_if},
    {".ifp816", TOKEN_CONDITIONAL, TEST_65816, run_if},
    {".ifp4510", TOKEN_CONDITIONAL, TEST_4510, run_if},
    {".elseif", TOKEN_CONDITIONAL, true, run_else},
    {".else", TOKEN_CONDITIONAL, false, run_else},
    {".endif", TOKEN_CONDITIONAL, 0, run_endif},
    {0},
};
