/* One line after another: its label, and then its instruction, macro or directive. */
#include "engine/asm/assembler.h"

void statement_abandon(Assembler *as) {
    longjmp(as->next_statement, 1);
}

void statement_excuse(Assembler *as) {
    if (as->build->errors > as->errors_before)
        statement_abandon(as);
}

static Macro *macro_here(const Assembler *as) {
    return as->token.kind == TOKEN_NAME ? macro_named(as->token.name) : NULL;
}

static bool at_instruction(const Assembler *as) {
    return as->token.kind == TOKEN_NAME && instruction_exists(as, as->token.name);
}

static bool at_symbol(const Assembler *as) {
    if (as->token.kind == TOKEN_NAME)
        return !at_instruction(as) && !macro_here(as);
    return as->token.kind == TOKEN_CHEAP_NAME || as->token.kind == TOKEN_SCOPE;
}

static bool begins_line(const Assembler *as, Place place) {
    return place.position == 1 || !strchr(" \t", *source_at(as->build, place.position - 1));
}

/* Returns the label, or NULL when the line is an assignment. */
static Symbol *define_symbol(Assembler *as) {
    ScopedName name = parse_scoped_name(as);
    TokenKind kind = as->token.kind;
    if (kind == TOKEN_EQUAL || kind == TOKEN_ASSIGN || kind == TOKEN_SET) {
        Symbol *symbol = symbol_mention(as, &name);
        stream_advance(as);
        if (kind == TOKEN_SET)
            symbol_set_variable(as, symbol, parse_constant(as), name.place);
        else
            symbol_define(as, symbol, parse_expression(as), WIDTH_UNKNOWN,
                          kind == TOKEN_ASSIGN ? SYMBOL_LABEL : 0, name.place);
        stream_expect_line_end(as);
        return NULL;
    }
    if (kind != TOKEN_COLON &&
        !(as->syntax & SYNTAX_LABELS_WITHOUT_COLONS && begins_line(as, name.place)))
        mistake_unknown_word(as, name.name, name.place);
    Symbol *label = symbol_mention(as, &name);
    symbol_define_label(as, label, WIDTH_UNKNOWN, name.place);
    stream_accept(as, TOKEN_COLON);
    return label;
}

static void run_operation(Assembler *as) {
    as->build->statement = stream_place(as);
    TokenKind kind = as->token.kind;
    Macro *macro = macro_here(as);
    if (at_instruction(as) && !(macro && as->syntax & SYNTAX_UBIQUITOUS_NAMES)) {
        instruction_assemble(as);
    } else if (macro) {
        macro_call(as, macro);
    } else if (kind >= TOKEN_SET && kind <= TOKEN_CONDITIONAL && as->token.name->keyword->run) {
        as->token.name->keyword->run(as, as->token.name->keyword->argument);
    } else if ((kind == TOKEN_STAR || kind == TOKEN_DOLLAR) && as->syntax & SYNTAX_PC_ASSIGNMENT) {
        stream_advance(as);
        stream_expect(as, TOKEN_EQUAL);
        section_set_origin(as, parse_constant_in(as, 0, 0xFFFFFF));
    } else {
        mistake_statement_start(as);
    }
}

static void assemble_line(Assembler *as) {
    if (as->token.kind == TOKEN_COLON) {
        unnamed_label_define(as);
        stream_advance(as);
    }
    Symbol *label = at_symbol(as) ? define_symbol(as) : NULL;
    if (!stream_at_line_end(as))
        run_operation(as);
    if (as->piece)
        as->piece->place = stream_place_since(as, as->piece->place);
    if (label)
        symbol_set_size(label, as->piece ? as->piece->size : 0);
    if (label && as->piece && as->piece->kind == BYTES_RESERVED)
        label->flags |= SYMBOL_RESERVES;
}

static void assemble_lines(Assembler *as) {
    Build *build = as->build;
    if (setjmp(as->next_statement)) {
        as->verbatim = false;
        as->nesting = 0;
        as->scratch.count = 0;
        conditional_unwind(as, as->conditional_count, true);
        stream_skip_line(as);
    }
    while (as->token.kind != TOKEN_END && !as->ended) {
        build_charge(build, 1);
        as->piece = NULL;
        stream_advance(as);
        if (as->skipping)
            conditional_skip(as);
        if (stream_at_line_end(as))
            continue;
        build->statement = (Place){as->token.position, as->token.length, stream_origin(as)};
        if (as->record)
            record_line(as);
        else
            assemble_line(as);
        if (!as->skipping && !as->ended)
            stream_expect_line_end(as);
    }
}

Assembler *assembler_new(Build *build) {
    Assembler *as = BUILD_NEW(build, Assembler);
    as->build = build;
    as->module = BUILD_NEW(build, Module);
    as->errors_before = build->errors;
    as->token.kind = TOKEN_NEWLINE;
    as->listing_bytes = 12;
    for (int i = 0; i < 256; i++)
        as->character_map[i] = i;
    build->statement = (Place){0};
    return as;
}

Module *module_assemble(Build *build, SourceFile *file, int index) {
    Assembler *as = assembler_new(build);
    Module *module = as->module;
    module->index = index;
    module->file = file;
    instruction_index_opcodes(as);
    section_begin(as);
    scope_enter(as, NULL, SCOPE_FILE, (Place){0});
    setting_apply_options(as);
    stream_push_file(as, file, NULL);
    assemble_lines(as);
    stream_break_passage(as);
    scope_finish(as);
    for (uint32_t i = 0; i < as->macros.count; i++)
        ((Macro *)as->macros.items[i])->name->macro = NULL;

    /* A line that failed may be the one that would have defined a name. */
    if (build->errors == as->errors_before)
        module_resolve(build, module, as->syntax & SYNTAX_AUTO_IMPORT);
    return module;
}
