/* The directives and options that change how the rest of a module is read. */
#include "engine/asm/assembler.h"

/* In the order of their SyntaxFlags. */
static const char *const feature_names[] = {
    "addrsize",          "at_in_identifiers",     "bracket_as_indirect",
    "c_comments",        "dollar_in_identifiers", "dollar_is_pc",
    "force_range",       "labels_without_colons", "leading_dot_in_identifiers",
    "loose_char_term",   "loose_string_term",     "missing_char_term",
    "org_per_seg",       "pc_assignment",         "string_escapes",
    "ubiquitous_idents", "underline_in_numbers",
};

static void set_flag(Assembler *as, uint32_t flag, bool on) {
    as->syntax = on ? as->syntax | flag : as->syntax & ~flag;
}

static void enable_feature(Assembler *as, const char *name, Place place) {
    Speller speller = {name};
    for (size_t i = 0; i < G_N_ELEMENTS(feature_names); i++) {
        if (g_ascii_strcasecmp(feature_names[i], name) == 0) {
            as->syntax |= 1U << i;
            return;
        }
        speller_offer(&speller, feature_names[i]);
    }
    BUILD_ERROR(as->build, place, "unsupported", speller_fix(as->build, &speller, NULL),
                _("ca65 2.19 has no feature `%s`"), name);
}

static void run_feature(Assembler *as, G_GNUC_UNUSED int argument) {
    do {
        stream_advance(as);
        if (as->token.kind == TOKEN_NAME)
            enable_feature(as, as->token.name->text, stream_place(as));
        stream_expect_name(as);
        if (as->token.kind == TOKEN_PLUS || as->token.kind == TOKEN_MINUS)
            STATEMENT_FAIL(as, stream_place(as), "unsupported", _("leave the sign out"),
                           _("only versions of ca65 after 2.19 can switch a feature on and off"));
    } while (as->token.kind == TOKEN_COMMA);
}

static void select_cpu(Assembler *as, const char *name, Place place) {
    bool unofficial = g_ascii_strcasecmp(name, "6502X") == 0;
    if (!unofficial && !g_str_equal(name, "6502"))
        BUILD_FAIL(as->build, place, "unsupported",
                   _("the NES has a 6502; \"6502X\" adds its unofficial instructions"),
                   _("the CPU `%s` is not supported"), name);
    set_flag(as, SYNTAX_UNOFFICIAL, unofficial);
}

static void run_setcpu(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    Place place = stream_place(as);
    select_cpu(as, stream_expect_string(as)->text, place);
}

static void run_cpu(Assembler *as, int which) {
    static const char *const names[] = {"6502", "65C02", "65SC02", "65816", "4510"};
    select_cpu(as, names[which], stream_place(as));
    stream_advance(as);
}

static void run_push_cpu(Assembler *as, G_GNUC_UNUSED int argument) {
    pointer_list_add(as->build, &as->cpu_stack, as->syntax & SYNTAX_UNOFFICIAL ? as : NULL);
    stream_advance(as);
}

static void run_pop_cpu(Assembler *as, G_GNUC_UNUSED int argument) {
    if (!as->cpu_stack.count)
        STATEMENT_FAIL(as, stream_place(as), "unopened-block", NULL,
                       _("`%s` has no `%s` to go with"), ".popcpu", ".pushcpu");
    set_flag(as, SYNTAX_UNOFFICIAL, as->cpu_stack.items[--as->cpu_stack.count]);
    stream_advance(as);
}

static bool parse_switch(Assembler *as) {
    static const char *const words[] = {"off", "on", NULL};
    stream_advance(as);
    if (stream_at_line_end(as) || stream_accept(as, TOKEN_PLUS))
        return true;
    return !stream_accept(as, TOKEN_MINUS) && stream_expect_word(as, words);
}

/* With no flag, it is a switch that changes nothing for a 6502. */
static void run_switch(Assembler *as, int flag) {
    set_flag(as, flag, parse_switch(as));
}

static void run_localchar(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    if (as->token.kind != TOKEN_CHARACTER || (as->token.number != '@' && as->token.number != '?'))
        mistake_unexpected(as, _("expected '@' or '?' here"));
    set_flag(as, SYNTAX_QUESTION_LOCALS, as->token.number == '?');
    stream_advance(as);
}

static void run_list(Assembler *as, G_GNUC_UNUSED int argument) {
    as->listing_level += parse_switch(as) ? 1 : -1;
    stream_break_passage(as);
}

static void run_listbytes(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    bool unlimited = as->token.kind == TOKEN_NAME && g_str_equal(as->token.name->text, "unlimited");
    as->listing_bytes = unlimited ? LIMIT_OUTPUT : (int)parse_constant_in(as, 4, 255);
    if (unlimited)
        stream_advance(as);
    stream_break_passage(as);
}

/* These speak of pages, object files and C sources, of which there are none. */
static void run_ignored(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_skip_line(as);
}

static void define_constant(Assembler *as, const Name *text, int64_t value) {
    Build *build = as->build;
    Token name = lexer_name_from(build, text, as->syntax);
    if (name.kind != TOKEN_NAME)
        BUILD_FAIL(build, (Place){0}, "bad-option", NULL, _("\"%s\" cannot be a name"), text->text);
    Symbol *symbol = symbol_mention(as, &(ScopedName){name.name, as->scope});
    symbol_define(as, symbol, expr_number(value), WIDTH_UNKNOWN, 0, (Place){0});
}

/* The value is as in C, or hexadecimal after a $. Without one it is 0, as in ca65 2.19. */
static void apply_definition(Assembler *as, const char *definition) {
    size_t length = strcspn(definition, "=");
    int64_t value = 0;
    if (definition[length]) {
        const char *digits = definition + length + 1;
        char *end;
        value =
            *digits == '$' ? g_ascii_strtoll(++digits, &end, 16) : g_ascii_strtoll(digits, &end, 0);
        if (end == digits || *end)
            BUILD_FAIL(as->build, (Place){0}, "bad-option", NULL,
                       _("the value in the definition `%s` is not a number"), definition);
    }
    define_constant(as, name_intern(as->build, definition, length), value);
}

void setting_apply_options(Assembler *as) {
    const AsmOptions *options = as->build->options;
    set_flag(as, SYNTAX_CASE_MATTERS, !options->ignore_case);
    set_flag(as, SYNTAX_AUTO_IMPORT, options->auto_import);
    if (options->cpu)
        select_cpu(as, options->cpu, (Place){0});
    for (const char *const *name = options->features; name && *name; name++)
        enable_feature(as, *name, (Place){0});
    if (options->target && g_ascii_strcasecmp(options->target, "nes") == 0)
        apply_definition(as, "__NES__=1");
    for (const char *const *definition = options->defines; definition && *definition; definition++)
        apply_definition(as, *definition);
    if (as->build->errors > as->errors_before)
        build_stop(as->build);
}

const Keyword setting_keywords[] = {
    {".feature", TOKEN_DIRECTIVE, 0, run_feature},
    {".setcpu", TOKEN_DIRECTIVE, 0, run_setcpu},
    {".p02", TOKEN_DIRECTIVE, 0, run_cpu},
    {".pc02", TOKEN_DIRECTIVE, 1, run_cpu},
    {".psc02", TOKEN_DIRECTIVE, 2, run_cpu},
    {".p816", TOKEN_DIRECTIVE, 3, run_cpu},
    {".a8", TOKEN_DIRECTIVE, 3, run_cpu},
    {".a16", TOKEN_DIRECTIVE, 3, run_cpu},
    {".i8", TOKEN_DIRECTIVE, 3, run_cpu},
    {".i16", TOKEN_DIRECTIVE, 3, run_cpu},
    {".p4510", TOKEN_DIRECTIVE, 4, run_cpu},
    {".pushcpu", TOKEN_DIRECTIVE, 0, run_push_cpu},
    {".popcpu", TOKEN_DIRECTIVE, 0, run_pop_cpu},
    {".autoimport", TOKEN_DIRECTIVE, SYNTAX_AUTO_IMPORT, run_switch},
    {".case", TOKEN_DIRECTIVE, SYNTAX_CASE_MATTERS, run_switch},
    {".linecont", TOKEN_DIRECTIVE, SYNTAX_LINE_CONTINUATION, run_switch},
    {".debuginfo", TOKEN_DIRECTIVE, 0, run_switch},
    {".smart", TOKEN_DIRECTIVE, 0, run_switch},
    {".localchar", TOKEN_DIRECTIVE, 0, run_localchar},
    {".list", TOKEN_DIRECTIVE, 0, run_list},
    {".listbytes", TOKEN_DIRECTIVE, 0, run_listbytes},
    {".pagelength", TOKEN_DIRECTIVE, 0, run_ignored},
    {".pagelen", TOKEN_DIRECTIVE, 0, run_ignored},
    {".fileopt", TOKEN_DIRECTIVE, 1, run_ignored},
    {".fopt", TOKEN_DIRECTIVE, 1, run_ignored},
    {".dbg", TOKEN_DIRECTIVE, 2, run_ignored},
    {0},
};
