/* The directives that share symbols between modules. */
#include "engine/asm/assembler.h"

enum { IN_ZERO_PAGE = 1 << 16, TYPE_FOLLOWS = -1, DEFAULT_PRIORITY = 7, HIGHEST_PRIORITY = 32 };

Width parse_optional_width(Assembler *as) {
    static const char *const words[] = {"zeropage", "zp",   "direct",  "absolute",
                                        "abs",      "near", "default", NULL};
    static const Width widths[] = {WIDTH_ZERO_PAGE, WIDTH_ZERO_PAGE, WIDTH_ZERO_PAGE,
                                   WIDTH_ABSOLUTE,  WIDTH_ABSOLUTE,  WIDTH_ABSOLUTE,
                                   WIDTH_UNKNOWN};
    if (!stream_accept(as, TOKEN_COLON))
        return WIDTH_UNKNOWN;
    if (stream_at_line_end(as))
        STATEMENT_FAIL(as, (Place){as->previous_end - 1, 1, as->build->statement.origin}, "syntax",
                       _("leave the colon out"), _("a name after a directive takes no colon"));
    return widths[stream_expect_word(as, words)];
}

static _Noreturn void refuse_conflict(Assembler *as, const Symbol *symbol, Place place) {
    BUILD_ERROR(as->build, place, "import-conflict",
                _("one file defines and exports a name, and the others import it; .global does "
                  "whichever is right"),
                _("`%s` cannot be both this file's own and an import"), symbol->entry.name->text);
    build_note(as->build, symbol->place, _("it is first named here"));
    statement_abandon(as);
}

static _Noreturn void refuse_width(Assembler *as, const Symbol *symbol, Place place) {
    STATEMENT_FAIL(as, place, "import-conflict", _("give every declaration of it the same size"),
                   _("`%s` is declared both in and outside the zero page"),
                   symbol->entry.name->text);
}

/* Until it is defined, a symbol's declarations must agree. */
static void check_export_width(Assembler *as, const Symbol *symbol, Width width, Place place) {
    if (symbol->flags & (SYMBOL_EXPORT | SYMBOL_GLOBAL) && !(symbol->flags & SYMBOL_DEFINED) &&
        symbol->export_width != width)
        refuse_width(as, symbol, place);
}

/* As in ca65, an import with no width of its own takes that of the segment that is open. */
static void declare_import(Assembler *as, Symbol *symbol, Width width, Place place) {
    if (symbol->flags & (SYMBOL_DEFINED | SYMBOL_EXPORT))
        refuse_conflict(as, symbol, place);
    width = width ? width : as->section->width;
    if (symbol->width && symbol->width != width)
        refuse_width(as, symbol, place);
    symbol->flags = (symbol->flags & ~SYMBOL_GLOBAL) | SYMBOL_IMPORT;
    symbol->width = width;
    symbol->place = place;
}

static void declare_export(Assembler *as, Symbol *symbol, Width width, Place place) {
    if (symbol->flags & SYMBOL_IMPORT)
        refuse_conflict(as, symbol, place);
    if (symbol->flags & SYMBOL_VARIABLE)
        STATEMENT_FAIL(as, place, "import-conflict", NULL,
                       _("`%s` is defined by .set, so it cannot be exported"),
                       symbol->entry.name->text);
    check_export_width(as, symbol, width, place);
    symbol->flags = (symbol->flags & ~SYMBOL_GLOBAL) | SYMBOL_EXPORT | SYMBOL_REFERENCED;
    symbol->export_width = width;
}

static void declare_global(Assembler *as, Symbol *symbol, Width width, Place place) {
    if (symbol->flags & SYMBOL_IMPORT)
        declare_import(as, symbol, width, place);
    check_export_width(as, symbol, width, place);
    if (symbol->flags & (SYMBOL_IMPORT | SYMBOL_EXPORT | SYMBOL_GLOBAL))
        return;
    symbol->flags |= SYMBOL_GLOBAL;
    symbol->export_width = width;
    if (!(symbol->flags & SYMBOL_DEFINED))
        symbol->width = width ? width : as->section->width;
}

static void run_declare(Assembler *as, int how) {
    do {
        stream_advance(as);
        Place place;
        Symbol *symbol = parse_new_symbol(as, &place);
        Width width = parse_optional_width(as);
        if (!width && how & IN_ZERO_PAGE)
            width = WIDTH_ZERO_PAGE;
        if (how & SYMBOL_GLOBAL) {
            declare_global(as, symbol, width, place);
        } else if (how & SYMBOL_IMPORT) {
            declare_import(as, symbol, width, place);
            symbol->flags |= how & SYMBOL_REFERENCED;
        } else {
            bool label = stream_accept(as, TOKEN_ASSIGN);
            if (label || stream_accept(as, TOKEN_EQUAL))
                symbol_define(as, symbol, parse_expression(as), WIDTH_UNKNOWN,
                              label ? SYMBOL_LABEL : 0, place);
            declare_export(as, symbol, width, place);
        }
    } while (as->token.kind == TOKEN_COMMA);
}

static void run_table_member(Assembler *as, int type) {
    stream_advance(as);
    Place place;
    TableMember *member = BUILD_NEW(as->build, TableMember);
    *member = (TableMember){parse_new_symbol(as, &place), type, DEFAULT_PRIORITY};
    if (type == TYPE_FOLLOWS) {
        stream_expect(as, TOKEN_COMMA);
        member->type = as->token.kind == TOKEN_NAME
                           ? stream_expect_word(as, table_type_names)
                           : (int)parse_constant_in(as, 0, TABLE_TYPE_COUNT - 1);
    }
    if (stream_accept(as, TOKEN_COMMA))
        member->priority = (int)parse_constant_in(as, 1, HIGHEST_PRIORITY);
    declare_export(as, member->symbol, WIDTH_UNKNOWN, place);
    pointer_list_add(as->build, &as->module->table_members, member);
}

const char *const table_type_names[] = {"constructor", "destructor", "interruptor", NULL};

const Keyword linkage_keywords[] = {
    {".import", TOKEN_DIRECTIVE, SYMBOL_IMPORT, run_declare},
    {".importzp", TOKEN_DIRECTIVE, SYMBOL_IMPORT | IN_ZERO_PAGE, run_declare},
    {".forceimport", TOKEN_DIRECTIVE, SYMBOL_IMPORT | SYMBOL_REFERENCED, run_declare},
    {".export", TOKEN_DIRECTIVE, SYMBOL_EXPORT, run_declare},
    {".exportzp", TOKEN_DIRECTIVE, SYMBOL_EXPORT | IN_ZERO_PAGE, run_declare},
    {".global", TOKEN_DIRECTIVE, SYMBOL_GLOBAL, run_declare},
    {".globalzp", TOKEN_DIRECTIVE, SYMBOL_GLOBAL | IN_ZERO_PAGE, run_declare},
    {".constructor", TOKEN_DIRECTIVE, 0, run_table_member},
    {".destructor", TOKEN_DIRECTIVE, 1, run_table_member},
    {".interruptor", TOKEN_DIRECTIVE, 2, run_table_member},
    {".condes", TOKEN_DIRECTIVE, TYPE_FOLLOWS, run_table_member},
    {0},
};
