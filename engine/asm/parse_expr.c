/* The grammar of expressions. */
#include "engine/asm/assembler.h"

typedef enum { BINDS_NOT, BINDS_OR, BINDS_AND, BINDS_COMPARISON, BINDS_SUM, BINDS_PRODUCT } Binding;

static const struct {
    uint8_t binding, operation;
} infix[TOKEN_KIND_COUNT] = {
    [TOKEN_STAR] = {BINDS_PRODUCT, OPERATOR_MULTIPLY},
    [TOKEN_SLASH] = {BINDS_PRODUCT, OPERATOR_DIVIDE},
    [TOKEN_MODULO] = {BINDS_PRODUCT, OPERATOR_MODULO},
    [TOKEN_AMPERSAND] = {BINDS_PRODUCT, OPERATOR_BIT_AND},
    [TOKEN_CARET] = {BINDS_PRODUCT, OPERATOR_BIT_XOR},
    [TOKEN_SHIFT_LEFT] = {BINDS_PRODUCT, OPERATOR_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT] = {BINDS_PRODUCT, OPERATOR_SHIFT_RIGHT},
    [TOKEN_PLUS] = {BINDS_SUM, OPERATOR_ADD},
    [TOKEN_MINUS] = {BINDS_SUM, OPERATOR_SUBTRACT},
    [TOKEN_BAR] = {BINDS_SUM, OPERATOR_BIT_OR},
    [TOKEN_EQUAL] = {BINDS_COMPARISON, OPERATOR_EQUAL},
    [TOKEN_NOT_EQUAL] = {BINDS_COMPARISON, OPERATOR_NOT_EQUAL},
    [TOKEN_LESS] = {BINDS_COMPARISON, OPERATOR_LESS},
    [TOKEN_GREATER] = {BINDS_COMPARISON, OPERATOR_GREATER},
    [TOKEN_LESS_EQUAL] = {BINDS_COMPARISON, OPERATOR_LESS_EQUAL},
    [TOKEN_GREATER_EQUAL] = {BINDS_COMPARISON, OPERATOR_GREATER_EQUAL},
    [TOKEN_AND] = {BINDS_AND, OPERATOR_AND},
    [TOKEN_XOR] = {BINDS_AND, OPERATOR_XOR},
    [TOKEN_OR] = {BINDS_OR, OPERATOR_OR},
};

/* A chain of arguments, which ends in a number. */
static Expr parse_arguments(Assembler *as) {
    stream_nest(as);
    Expr argument = parse_expression(as);
    Expr rest = stream_accept(as, TOKEN_COMMA) ? parse_arguments(as) : expr_number(0);
    as->nesting--;
    return expr_node(as->build, EXPR_FORMULA, FORMULA_ARGUMENT, argument, rest);
}

/* In a formula a name is only text, scopes and all, for its caller to look up. */
static Expr parse_formula_name(Assembler *as) {
    Build *build = as->build;
    Symbol *symbol = BUILD_NEW(build, Symbol);
    const char *text = as->token.kind == TOKEN_SCOPE ? "" : as->token.name->text;
    if (as->token.kind != TOKEN_SCOPE)
        stream_advance(as);
    while (stream_accept(as, TOKEN_SCOPE)) {
        const Name *part = as->token.name;
        if (!stream_accept(as, TOKEN_CHEAP_NAME))
            stream_expect_name(as);
        text = build_format(build, "%s::%s", text, part->text);
        build_charge(build, (int64_t)strlen(text));
    }
    symbol->entry.name = name_of(build, text);
    if (as->syntax & SYNTAX_CALLS && stream_accept(as, TOKEN_OPEN)) {
        Expr arguments = as->token.kind == TOKEN_CLOSE ? expr_number(0) : parse_arguments(as);
        stream_expect(as, TOKEN_CLOSE);
        return expr_node(build, EXPR_FORMULA, FORMULA_CALL, expr_symbol(symbol), arguments);
    }
    if (!(as->syntax & SYNTAX_INDEXING) || !stream_accept(as, TOKEN_OPEN_BRACKET))
        return expr_symbol(symbol);
    Expr index = parse_expression(as);
    stream_expect(as, TOKEN_CLOSE_BRACKET);
    return expr_node(build, EXPR_FORMULA, FORMULA_INDEX, expr_symbol(symbol), index);
}

static Expr parse_symbol_use(Assembler *as) {
    if (as->syntax & SYNTAX_FORMULA)
        return parse_formula_name(as);
    ScopedName name = parse_scoped_name(as);
    Symbol *symbol = symbol_mention(as, &name);
    symbol->flags |= SYMBOL_REFERENCED;
    if (!as->first_symbol)
        as->first_symbol = symbol;
    return symbol->flags & SYMBOL_VARIABLE ? expr_number(symbol->latest) : expr_symbol(symbol);
}

static Expr take(Assembler *as, Expr value) {
    stream_advance(as);
    return value;
}

static Expr parse_operand(Assembler *as);

static Expr parse_prefixed(Assembler *as, Operator operation) {
    stream_nest(as);
    stream_advance(as);
    Expr operand = parse_operand(as);
    as->nesting--;
    return operation == OPERATOR_ADD ? operand : expr_unary(as->build, operation, operand);
}

static Expr parse_operand(Assembler *as) {
    const Token *token = &as->token;
    bool in_program = !(as->syntax & SYNTAX_FORMULA);
    switch (token->kind) {
    case TOKEN_NUMBER: return take(as, expr_number(token->number));
    case TOKEN_CHARACTER: return take(as, expr_number(as->character_map[token->number]));
    case TOKEN_NAME:
    case TOKEN_CHEAP_NAME:
    case TOKEN_SCOPE: return parse_symbol_use(as);
    case TOKEN_PLUS: return parse_prefixed(as, OPERATOR_ADD);
    case TOKEN_MINUS: return parse_prefixed(as, OPERATOR_NEGATE);
    case TOKEN_TILDE: return parse_prefixed(as, OPERATOR_BIT_NOT);
    case TOKEN_LESS: return parse_prefixed(as, OPERATOR_LOW_BYTE);
    case TOKEN_GREATER: return parse_prefixed(as, OPERATOR_HIGH_BYTE);
    case TOKEN_CARET: return parse_prefixed(as, OPERATOR_BANK_BYTE);
    case TOKEN_FUNCTION: return token->name->keyword->evaluate(as, token->name->keyword->argument);
    case TOKEN_OPEN: {
        stream_advance(as);
        Expr inner = parse_expression(as);
        stream_expect(as, TOKEN_CLOSE);
        return inner;
    }
    default: break;
    }
    if (token->kind == TOKEN_UNNAMED && in_program)
        return take(as, unnamed_label_use(as, token->number));
    if ((token->kind == TOKEN_STAR || token->kind == TOKEN_DOLLAR) && in_program)
        return take(as, section_here(as));
    if (token->kind == TOKEN_STRING && token->name->length == 1 &&
        as->syntax & SYNTAX_LOOSE_CHARACTERS)
        return take(as, expr_number(as->character_map[(uint8_t)token->name->text[0]]));
    mistake_unexpected(as, _("expected a number, a name or an expression here"));
}

/* The operand, with all that follows and binds tighter than `looser`. */
static Expr parse_infix(Assembler *as, Binding looser) {
    Expr left = parse_operand(as);
    while (infix[as->token.kind].binding > looser) {
        TokenKind kind = as->token.kind;
        stream_advance(as);
        Place place = stream_place(as);
        Expr right = infix[kind].binding == BINDS_PRODUCT ? parse_operand(as)
                                                          : parse_infix(as, infix[kind].binding);
        int64_t divisor;
        if ((kind == TOKEN_SLASH || kind == TOKEN_MODULO) && expr_is_plain(right, &divisor) &&
            divisor == 0 && expr_is_plain(left, &divisor))
            STATEMENT_FAIL(as, place, "division-by-zero", NULL, _("this divides by zero"));
        left = expr_binary(as->build, infix[kind].operation, left, right);
    }
    return left;
}

Expr parse_expression(Assembler *as) {
    stream_nest(as);
    Expr expr = stream_accept(as, TOKEN_NOT)
                    ? expr_unary(as->build, OPERATOR_NOT, parse_expression(as))
                    : parse_infix(as, BINDS_NOT);
    as->nesting--;
    return expr;
}

static bool is_undefined(const Symbol *symbol) {
    return !(symbol->flags & SYMBOL_DEFINED);
}

static const char *fix_for_undefined(Assembler *as, const Symbol *symbol) {
    Build *build = as->build;
    const Name *name = symbol->entry.name;
    if (symbol->flags & SYMBOL_IMPORT)
        return _("only the linker knows an imported value: define it in a shared include file");
    const Symbol *outer = symbol_find_defined_outside(symbol);
    if (outer)
        return build_format(build, _("inside a .proc or .scope, write `::%s` for the outer one"),
                            symbol_full_name(build, outer));
    return build_format(build, _("define `%s` above this line"), name->text);
}

static _Noreturn void refuse_unknown_value(Assembler *as, Expr expr, Place place) {
    statement_excuse(as);
    const Symbol *symbol = expr_find_symbol(expr, is_undefined);
    if (symbol)
        STATEMENT_FAIL(as, place, "not-constant", fix_for_undefined(as, symbol),
                       _("this value is needed now, but `%s` is not known yet"),
                       symbol->entry.name->text);
    STATEMENT_FAIL(as, place, "not-constant",
                   _("an address is known only after linking; .assert can test it then"),
                   _("this value is needed now, but it is not a constant"));
}

int64_t parse_constant(Assembler *as) {
    Place place = stream_place(as);
    Expr expr = parse_expression(as);
    if (expr.kind == EXPR_NUMBER)
        return expr.number;
    Estimate estimate = expr_estimate(as->build, expr);
    if (!estimate.constant)
        refuse_unknown_value(as, expr, stream_place_since(as, place));
    return estimate.value;
}

int64_t parse_constant_in(Assembler *as, int64_t lowest, int64_t highest) {
    Place place = stream_place(as);
    int64_t value = parse_constant(as);
    if (value < lowest || value > highest)
        STATEMENT_FAIL(as, stream_place_since(as, place), "range", NULL,
                       _("this is %lld, but must be from %lld to %lld"), (long long)value,
                       (long long)lowest, (long long)highest);
    return value;
}
