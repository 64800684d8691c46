/* .macro, .define and .repeat: storing tokens, and playing them back. */
#include "engine/asm/assembler.h"

enum { CHECKED_CALLS = 16 };

static int index_of(Assembler *as, const PointerList *names, const Name *name) {
    build_charge(as->build, names->count / 8);
    for (uint32_t i = 0; i < names->count; i++)
        if (names->items[i] == name)
            return (int)i;
    return -1;
}

/* A name that cannot be used is reported, but the body is still read, and then forgotten. */
static Macro *begin_definition(Assembler *as, bool is_define) {
    Build *build = as->build;
    Macro *macro = BUILD_NEW(build, Macro);
    macro->is_define = is_define;
    macro->place = stream_place(as);
    as->verbatim = true;
    Name *name = macro->name = stream_expect_name(as);
    if (name->macro) {
        BUILD_ERROR(build, macro->place, "redefined", NULL, _("there is already a macro `%s`"),
                    name->text);
        build_note(build, name->macro->place, _("it is first defined here"));
        macro->name = NULL;
    } else if (instruction_exists(as, name) && !(as->syntax & SYNTAX_UBIQUITOUS_NAMES)) {
        BUILD_ERROR(build, macro->place, "reserved-name", _("choose another name"),
                    _("`%s` is an instruction, so it cannot be a name"), name->text);
        macro->name = NULL;
    }
    return macro;
}

static void parse_parameters(Assembler *as, Macro *macro) {
    do {
        if (as->token.kind == TOKEN_A || as->token.kind == TOKEN_X || as->token.kind == TOKEN_Y) {
            BUILD_ERROR(as->build, stream_place(as), "reserved-name", _("choose another name"),
                        _("`%s` is a register, so it cannot be a name"), as->token.name->text);
        } else if (as->token.kind != TOKEN_NAME) {
            return;
        } else if (index_of(as, &macro->parameters, as->token.name) >= 0) {
            BUILD_ERROR(as->build, stream_place(as), "redefined", NULL,
                        _("this macro already has a parameter `%s`"), as->token.name->text);
        }
        pointer_list_add(as->build, &macro->parameters, as->token.name);
        stream_advance(as);
    } while (stream_accept(as, TOKEN_COMMA));
}

static void parse_locals(Assembler *as, Macro *macro) {
    do {
        stream_advance(as);
        if (as->token.kind != TOKEN_NAME && as->token.kind != TOKEN_CHEAP_NAME)
            mistake_unexpected(as, _("expected a name here"));
        pointer_list_add(as->build, &macro->locals, as->token.name);
        stream_advance(as);
    } while (as->token.kind == TOKEN_COMMA);
    stream_expect_line_end(as);
}

static void store_token(Assembler *as) {
    if (as->token.kind == TOKEN_INVALID)
        mistake_invalid_token(as, SEVERITY_ERROR);
    token_list_add(as->build, &as->scratch, as->token);
}

/* Takes the body off the scratch stack, with its parameters and local names turned into slots. */
static void end_definition(Assembler *as, Macro *macro, uint32_t start) {
    macro->length = as->scratch.count - start;
    Token *body = build_allocate(as->build, macro->length * sizeof *body);
    for (uint32_t i = 0; i < macro->length; i++) {
        Token *token = &body[i];
        *token = as->scratch.items[start + i];
        macro->has_conditional |= token->kind == TOKEN_CONDITIONAL;
        if (token->kind != TOKEN_NAME && token->kind != TOKEN_CHEAP_NAME)
            continue;
        int parameter = index_of(as, &macro->parameters, token->name);
        int local = index_of(as, &macro->locals, token->name);
        if (parameter >= 0 || local >= 0) {
            token->detail = token->kind;
            token->kind = parameter >= 0 ? TOKEN_PARAMETER : TOKEN_LOCAL_SLOT;
            token->number = parameter >= 0 ? parameter : local;
        }
    }
    macro->body = body;
    as->scratch.count = start;
    as->verbatim = false;
    if (macro->name) {
        macro->name->macro = macro;
        pointer_list_add(as->build, &as->macros, macro);
    }
}

static void run_macro(Assembler *as, G_GNUC_UNUSED int argument) {
    Place place = stream_place(as);
    stream_advance(as);
    Macro *macro = begin_definition(as, false);
    parse_parameters(as, macro);
    if (!stream_at_line_end(as)) {
        BUILD_ERROR(as->build, stream_place(as), "syntax",
                    _("write the parameters with commas between them, and no parentheses"),
                    _("expected the end of the line here"));
        stream_skip_line(as);
    }
    uint32_t start = as->scratch.count;
    for (stream_advance(as); as->token.kind != TOKEN_END_MACRO; stream_advance(as)) {
        if (as->token.kind == TOKEN_END)
            STATEMENT_FAIL(as, place, "unclosed-block", NULL, _("this `%s` has no `%s`"), ".macro",
                           ".endmacro");
        if (as->token.kind == TOKEN_LOCAL)
            parse_locals(as, macro);
        else
            store_token(as);
    }
    end_definition(as, macro, start);
    stream_advance(as);
}

static void run_define(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance_unexpanded(as);
    if (as->token.kind == TOKEN_REWRITER)
        as->token.name->keyword->run(as, as->token.name->keyword->argument);
    Macro *macro = begin_definition(as, true);
    if (stream_accept(as, TOKEN_OPEN)) {
        parse_parameters(as, macro);
        if (!stream_accept(as, TOKEN_CLOSE))
            STATEMENT_FAIL(as, stream_place(as), "define-parens",
                           _("for a constant, write `NAME = (value)` with no .define"),
                           _("a `(` after a .define's name begins its list of parameters"));
    }
    uint32_t start = as->scratch.count;
    for (; !stream_at_line_end(as); stream_advance(as))
        store_token(as);
    end_definition(as, macro, start);
}

static void run_delete(Assembler *as, int is_define) {
    stream_advance_unexpanded(as);
    if (as->token.kind == TOKEN_REWRITER)
        as->token.name->keyword->run(as, as->token.name->keyword->argument);
    Place place = stream_place(as);
    Name *name = stream_expect_name(as);
    if (!name->macro || name->macro->is_define != is_define) {
        statement_excuse(as);
        STATEMENT_FAIL(as, place, "unknown-macro", NULL, _("there is no macro `%s` to remove"),
                       name->text);
    }
    name->macro = NULL;
}

/* Arguments lie on the scratch stack one after another, each followed by a TOKEN_END. */
static void collect_argument(Assembler *as) {
    stream_collect(as, TOKEN_COMMA);
    token_list_add(as->build, &as->scratch, (Token){TOKEN_END});
}

static void append_argument(Assembler *as, uint32_t start, int64_t index, TokenList *out) {
    uint32_t i = start;
    for (; i < as->scratch.count && index >= 0; i++) {
        Token token = as->scratch.items[i];
        if (token.kind == TOKEN_END)
            index--;
        else if (index == 0)
            token_list_add(as->build, out, token);
    }
    build_charge(as->build, i - start);
}

static bool is_slot(const Token *token) {
    return token->kind == TOKEN_PARAMETER || token->kind == TOKEN_LOCAL_SLOT ||
           token->kind == TOKEN_PARAMETER_COUNT;
}

/* Appends the body to `out`, with the arguments that lie on the scratch stack from `start`. A
 * .define's own tokens take the place of its `use`, where there is one. */
static void substitute(Assembler *as, const Macro *macro, uint32_t start, int argument_count,
                       const Token *use, TokenList *out) {
    Build *build = as->build;
    build_charge(build, macro->length + macro->locals.count + 1);
    uint32_t locals = as->scratch.count;
    for (uint32_t i = 0; i < macro->locals.count; i++) {
        Name *name = name_fresh(build, macro->locals.items[i], ++as->local_count);
        token_list_add(build, &as->scratch, (Token){TOKEN_END, .name = name});
    }
    for (const Token *next = macro->body, *end = next + macro->length; next < end; next++) {
        token_list_reserve(build, out, end - next);
        Token *to = out->items + out->count;
        while (next < end && !use && !is_slot(next))
            *to++ = *next++;
        out->count = to - out->items;
        if (next == end)
            break;
        if (next->kind == TOKEN_PARAMETER) {
            append_argument(as, start, next->number, out);
            continue;
        }
        *to = *next;
        out->count++;
        if (next->kind == TOKEN_LOCAL_SLOT) {
            to->kind = next->detail;
            to->name = as->scratch.items[locals + next->number].name;
        } else if (next->kind == TOKEN_PARAMETER_COUNT) {
            to->kind = TOKEN_NUMBER;
            to->number = argument_count;
        }
        if (use) {
            to->position = use->position;
            to->length = use->length;
        }
    }
    as->scratch.count = start;
}

void macro_call(Assembler *as, Macro *macro) {
    Build *build = as->build;
    Place place = stream_place(as);
    uint32_t start = as->scratch.count, count = 0;
    stream_advance(as);
    for (bool more = !stream_at_line_end(as); more; more = stream_accept(as, TOKEN_COMMA)) {
        if (count++ == macro->parameters.count) {
            BUILD_ERROR(build, stream_place(as), "macro-arguments",
                        count > 1 ? _("put braces around an argument with a comma in it: {table,x}")
                                  : NULL,
                        g_dngettext(GETTEXT_PACKAGE, "`%s` takes only %u argument",
                                    "`%s` takes only %u arguments", macro->parameters.count),
                        macro->name->text, macro->parameters.count);
            build_note(build, macro->place, _("it is defined here"));
            statement_abandon(as);
        }
        collect_argument(as);
    }
    stream_expect_line_end(as);
    Origin *origin = BUILD_NEW(build, Origin);
    *origin = (Origin){stream_place_since(as, place), macro->name};
    substitute(as, macro, start, (int)count, NULL, stream_prepare_frame(as));
    stream_push_frame(as, FRAME_MACRO)->origin = origin;
}

/* `F(1, 2)` passes `(1` and `2)`, and `F(1)+2` passes `(1)+2`. That often gives the value that was
 * meant, so the call is also expanded as C would, and the two are compared. */
static void check_parentheses(Assembler *as, Macro *macro, uint32_t start, const Token *use) {
    Build *build = as->build;
    uint32_t end = as->scratch.count, close = start;
    int depth = 0, separators = 0;
    do {
        TokenKind kind = as->scratch.items[close].kind;
        depth += (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
        separators += kind == TOKEN_END;
    } while (depth > 0 && ++close < end);
    if (close == start || close == end || separators + 1 != (int)macro->parameters.count ||
        (separators == 0 && close + 2 == end) || macro->checked_calls++ >= CHECKED_CALLS)
        return;
    TokenList actual = {0}, meant = {0};
    substitute(as, macro, start, separators + 1, use, &actual);
    as->scratch.count = close;
    substitute(as, macro, start + 1, separators + 1, use, &meant);
    as->scratch.count = end;
    for (uint32_t i = close + 1; i + 1 < end; i++)
        token_list_add(build, &meant, as->scratch.items[i]);
    if (formula_tokens_differ(&actual, &meant))
        BUILD_WARN(
            build, (Place){use->position, use->length, stream_origin(as)}, "define-parens",
            _("write the arguments with no parentheses around them, each in braces if "
              "more follows: NAME {1}, {2}"),
            _("the parentheses become part of the arguments of `%s`, which changes the value"),
            macro->name->text);
}

void macro_expand_define(Assembler *as, Macro *macro) {
    Token use = as->token;
    uint32_t start = as->scratch.count, count = macro->parameters.count;
    if (count) {
        stream_nest(as);
        stream_advance(as);
        for (uint32_t i = 0; i < count; i++) {
            if (i)
                stream_expect(as, TOKEN_COMMA);
            if (stream_at_line_end(as) || as->token.kind == TOKEN_COMMA)
                mistake_unexpected(as, build_format(as->build, _("`%s` needs an argument here"),
                                                    macro->name->text));
            collect_argument(as);
        }
        as->nesting--;
        if (!as->verbatim)
            check_parentheses(as, macro, start, &use);
    }
    TokenList *tokens = stream_prepare_frame(as);
    substitute(as, macro, start, (int)count, &use, tokens);
    if (count) /* the token that ended the arguments has been read, and comes again */
        token_list_add(as->build, tokens, as->token);
    stream_push_frame(as, FRAME_TOKENS);
}

static void run_exit(Assembler *as, G_GNUC_UNUSED int argument) {
    Place place = stream_place(as);
    stream_advance(as);
    if (!stream_exit_macro(as))
        STATEMENT_FAIL(as, place, "unopened-block", NULL, _("`%s` has no `%s` to go with"),
                       ".exitmacro", ".macro");
}

static void run_repeat(Assembler *as, G_GNUC_UNUSED int argument) {
    Place place = stream_place(as);
    stream_advance(as);
    int64_t rounds = parse_constant_in(as, 0, INT32_MAX);
    const Name *counter = stream_accept(as, TOKEN_COMMA) ? stream_expect_name(as) : NULL;
    stream_expect_line_end(as);
    uint32_t start = as->scratch.count;
    as->verbatim = true;
    for (int depth = 1;;) {
        stream_advance(as);
        depth += (as->token.kind == TOKEN_REPEAT) - (as->token.kind == TOKEN_END_REPEAT);
        if (depth == 0)
            break;
        if (as->token.kind == TOKEN_END)
            STATEMENT_FAIL(as, place, "unclosed-block", NULL, _("this `%s` has no `%s`"), ".repeat",
                           ".endrepeat");
        if (as->token.kind == TOKEN_NAME && as->token.name == counter)
            as->token.kind = TOKEN_COUNTER;
        token_list_add(as->build, &as->scratch, as->token);
    }
    as->verbatim = false;
    stream_advance(as);
    stream_expect_line_end(as);
    int64_t length = as->scratch.count - start;
    build_charge(as->build, rounds * length);
    if (rounds && length)
        stream_push_scratch(as, FRAME_REPEAT, start)->rounds = rounds;
    as->scratch.count = start;
}

static void run_stray(Assembler *as, int opener) {
    statement_excuse(as);
    STATEMENT_FAIL(as, stream_place(as), "unopened-block", NULL, _("`%s` has no `%s` to go with"),
                   as->token.name->text, opener == TOKEN_REPEAT ? ".repeat" : ".macro");
}

const Keyword macro_keywords[] = {
    {".macro", TOKEN_DIRECTIVE, 0, run_macro},
    {".mac", TOKEN_DIRECTIVE, 0, run_macro},
    {".endmacro", TOKEN_END_MACRO, 0, run_stray},
    {".endmac", TOKEN_END_MACRO, 0, run_stray},
    {".local", TOKEN_LOCAL, 0, run_stray},
    {".paramcount", TOKEN_PARAMETER_COUNT},
    {".exitmacro", TOKEN_DIRECTIVE, 0, run_exit},
    {".exitmac", TOKEN_DIRECTIVE, 0, run_exit},
    {".delmacro", TOKEN_DIRECTIVE, false, run_delete},
    {".delmac", TOKEN_DIRECTIVE, false, run_delete},
    {".define", TOKEN_DIRECTIVE, 0, run_define},
    {".undefine", TOKEN_DIRECTIVE, true, run_delete},
    {".undef", TOKEN_DIRECTIVE, true, run_delete},
    {".repeat", TOKEN_REPEAT, 0, run_repeat},
    {".endrepeat", TOKEN_END_REPEAT, TOKEN_REPEAT, run_stray},
    {".endrep", TOKEN_END_REPEAT, TOKEN_REPEAT, run_stray},
    {0},
};
