/* The directives with which a source speaks to its author, or ends itself. */
#include "engine/asm/assembler.h"

enum { FATAL = SEVERITY_ERROR + 1 };

static void run_message(Assembler *as, int level) {
    static const char *const ids[] = {"out", "user-warning", "user-error", "user-error"};
    stream_advance(as);
    const Name *text = stream_expect_string(as);
    build_report(as->build, MIN(level, SEVERITY_ERROR),
                 stream_place_since(as, as->build->statement), ids[level], NULL, "%s", text->text);
    if (level == FATAL)
        build_stop(as->build);
    if (level != SEVERITY_NOTE)
        stream_skip_line(as);
}

static void run_assert(Assembler *as, G_GNUC_UNUSED int argument) {
    static const char *const actions[] = {"error",     "lderror", "warning", "warn",
                                          "ldwarning", "ldwarn",  NULL};
    Assertion *assertion = BUILD_NEW(as->build, Assertion);
    stream_advance(as);
    Place place = stream_place(as);
    assertion->condition = parse_expression(as);
    assertion->place = stream_place_since(as, place);
    stream_expect(as, TOKEN_COMMA);
    assertion->severity = stream_expect_word(as, actions) < 2 ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (stream_accept(as, TOKEN_COMMA))
        assertion->message = stream_expect_string(as);
    pointer_list_add(as->build, &as->module->assertions, assertion);
}

static void run_end(Assembler *as, G_GNUC_UNUSED int argument) {
    as->ended = true;
}

const Keyword message_keywords[] = {
    {".out", TOKEN_DIRECTIVE, SEVERITY_NOTE, run_message},
    {".warning", TOKEN_DIRECTIVE, SEVERITY_WARNING, run_message},
    {".error", TOKEN_DIRECTIVE, SEVERITY_ERROR, run_message},
    {".fatal", TOKEN_DIRECTIVE, FATAL, run_message},
    {".assert", TOKEN_DIRECTIVE, 0, run_assert},
    {".end", TOKEN_DIRECTIVE, 0, run_end},
    {0},
};
