/* .struct, .union and .enum. */
#include "engine/asm/assembler.h"

enum { LARGEST_RECORD = 0xFFFFFF, CLOSES = STORAGE_RECORD + 8 };

int64_t parse_struct_size(Assembler *as) {
    ScopedName name = parse_scoped_name(as);
    const Scope *scope = scope_look_up(as, &name);
    if (!scope || scope->kind != SCOPE_STRUCT || !scope->sized) {
        statement_excuse(as);
        STATEMENT_FAIL(as, name.place, "unknown-scope", NULL,
                       _("no .struct or .union named `%s` ends above this line"), name.name->text);
    }
    return scope->size;
}

/* Members of a record with no name belong to the scope around it, and go on from its offset. */
static void open_record(Assembler *as, RecordKind kind, Symbol *member) {
    Record *record = BUILD_NEW(as->build, Record);
    *record = (Record){as->record, kind, stream_place(as), .member = member};
    stream_advance(as);
    record->named = as->token.kind == TOKEN_NAME;
    if (record->named)
        scope_enter(as, as->token.name, kind == RECORD_ENUM ? SCOPE_ENUM : SCOPE_STRUCT,
                    stream_place(as));
    else if (record->outer)
        record->offset = record->outer->offset;
    as->record = record;
    stream_accept(as, TOKEN_NAME);
}

static void run_open(Assembler *as, int storage) {
    open_record(as, storage - STORAGE_RECORD, NULL);
}

static void add_member(Assembler *as, Symbol *member, int64_t size) {
    Record *record = as->record;
    if (size + record->size > INT32_MAX || size > LARGEST_RECORD)
        STATEMENT_FAIL(as, as->build->statement, "range", NULL, _("this member is too large"));
    if (member)
        symbol_set_size(member, size);
    record->size = record->kind == RECORD_UNION ? MAX(record->size, size) : record->size + size;
    record->offset += record->kind == RECORD_UNION ? 0 : size;
}

static void run_close(Assembler *as, int storage) {
    static const char *const openers[] = {".struct", ".union", ".enum"};
    Record *record = as->record;
    RecordKind kind = storage - CLOSES;
    if (!record || record->kind != kind) {
        if (!record)
            statement_excuse(as);
        BUILD_ERROR(as->build, stream_place(as), "unopened-block", NULL,
                    _("`%s` has no `%s` to go with"), as->token.name->text, openers[kind]);
    }
    stream_advance(as);
    if (!record)
        return;
    if (record->named) {
        as->scope->size = record->size;
        as->scope->sized = record->kind != RECORD_ENUM;
        scope_leave(as);
    }
    as->record = record->outer;
    if (as->record)
        add_member(as, record->member, record->size);
}

static void enum_member(Assembler *as) {
    Record *record = as->record;
    Place place;
    Symbol *member = parse_new_symbol(as, &place);
    if (stream_accept(as, TOKEN_EQUAL)) {
        record->base = parse_expression(as);
        record->offset = 0;
    }
    int64_t base;
    Expr value = record->base, step = expr_number(record->offset++);
    if (step.number && expr_is_plain(value, &base) && base == 0)
        value = step;
    else if (step.number) /* not folded: in ca65 the sum keeps the width of its base */
        value = expr_node(as->build, EXPR_BINARY, OPERATOR_ADD, value, step);
    symbol_define(as, member, value, WIDTH_UNKNOWN, 0, place);
    if (as->token.kind == TOKEN_COMMA)
        STATEMENT_FAIL(as, stream_place(as), "syntax", _("put each on a line of its own"),
                       _("the members of an .enum take no commas"));
}

static void struct_member(Assembler *as) {
    Symbol *member = NULL;
    if (as->token.kind == TOKEN_NAME) {
        Place place;
        member = parse_new_symbol(as, &place);
        symbol_define(as, member, expr_number(as->record->offset), WIDTH_UNKNOWN, 0, place);
    }
    if (as->token.kind == TOKEN_COLON)
        STATEMENT_FAIL(as, stream_place(as), "syntax", _("leave the colon out"),
                       _("a member of a struct takes no colon"));
    int storage = as->token.kind == TOKEN_STORAGE ? as->token.name->keyword->argument : CLOSES;
    if (storage == STORAGE_RECORD + RECORD_STRUCT || storage == STORAGE_RECORD + RECORD_UNION) {
        open_record(as, storage - STORAGE_RECORD, member);
        return;
    }
    if (storage >= STORAGE_RECORD) {
        statement_excuse(as);
        mistake_unexpected(as, _("expected .byte, .word, .res, .tag or .endstruct here"));
    }
    stream_advance(as);
    int64_t size = 0;
    if (storage == STORAGE_ORG) {
        as->record->offset = parse_constant_in(as, 0, LARGEST_RECORD);
    } else {
        size = storage == STORAGE_TAG ? parse_struct_size(as) : storage_size(storage);
        if (storage == STORAGE_RESERVE || !stream_at_line_end(as))
            size *= parse_constant_in(as, 1, LARGEST_RECORD);
    }
    add_member(as, member, size);
}

void record_line(Assembler *as) {
    const Token *token = &as->token;
    if (token->kind == TOKEN_NAME && macro_named(token->name))
        macro_call(as, token->name->macro);
    else if (token->kind == TOKEN_CONDITIONAL ||
             (token->kind == TOKEN_STORAGE && token->name->keyword->run == run_close))
        token->name->keyword->run(as, token->name->keyword->argument);
    else if (as->record->kind == RECORD_ENUM)
        enum_member(as);
    else
        struct_member(as);
}

const Keyword record_keywords[] = {
    {".struct", TOKEN_STORAGE, STORAGE_RECORD + RECORD_STRUCT, run_open},
    {".union", TOKEN_STORAGE, STORAGE_RECORD + RECORD_UNION, run_open},
    {".enum", TOKEN_STORAGE, STORAGE_RECORD + RECORD_ENUM, run_open},
    {".endstruct", TOKEN_STORAGE, CLOSES + RECORD_STRUCT, run_close},
    {".endunion", TOKEN_STORAGE, CLOSES + RECORD_UNION, run_close},
    {".endenum", TOKEN_STORAGE, CLOSES + RECORD_ENUM, run_close},
    {0},
};
