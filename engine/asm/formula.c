/* The assembler's expression parser, run on its own. */
#include "engine/asm/assembler.h"

#include "engine/base/text.h"

enum { DEEPEST_FORMULA = 256, TRIALS = 4 };

void formula_free(Formula *formula) {
    if (!formula)
        return;
    formula_free(formula->left);
    formula_free(formula->right);
    g_free(formula->name);
    g_free(formula);
}

static void check_depth(Build *build, Expr expr, int depth) {
    if (depth > DEEPEST_FORMULA)
        BUILD_FAIL(build, build->statement, "limit", NULL,
                   _("this expression is nested more than %d deep"), DEEPEST_FORMULA);
    if (expr.kind >= EXPR_UNARY)
        check_depth(build, expr.operands[0], depth + 1);
    if (expr.kind == EXPR_BINARY || expr.kind == EXPR_FORMULA)
        check_depth(build, expr.operands[1], depth + 1);
}

static Formula *formula_from(Expr expr) {
    Formula *formula = g_new0(Formula, 1);
    if (expr.kind == EXPR_NUMBER) {
        *formula = (Formula){FORMULA_NUMBER, .value = expr.number};
    } else if (expr.kind == EXPR_SYMBOL) {
        *formula = (Formula){FORMULA_NAME, .name = g_strdup(expr.symbol->entry.name->text)};
    } else if (expr.kind == EXPR_FORMULA) {
        bool has_second = expr.operation == FORMULA_INDEX || expr.operands[1].kind == EXPR_FORMULA;
        Formula *second = has_second ? formula_from(expr.operands[1]) : NULL;
        if (expr.operation == FORMULA_ARGUMENT)
            *formula = (Formula){FORMULA_ARGUMENT, .left = formula_from(expr.operands[0]),
                                 .right = second};
        else
            *formula = (Formula){expr.operation, .left = second,
                                 .name = g_strdup(expr.operands[0].symbol->entry.name->text)};
    } else {
        formula->kind = expr.kind == EXPR_UNARY ? FORMULA_UNARY : FORMULA_BINARY;
        formula->operation = expr.operation;
        formula->left = formula_from(expr.operands[0]);
        formula->right = expr.kind == EXPR_BINARY ? formula_from(expr.operands[1]) : NULL;
    }
    return formula;
}

/* Reads any `tokens`, and then the text. */
static Formula *parse_in(Build *build, GBytes *text, const TokenList *tokens, uint32_t syntax) {
    if (setjmp(build->stop))
        return NULL;
    Assembler *as = assembler_new(build);
    as->syntax = SYNTAX_CASE_MATTERS | SYNTAX_FORMULA | syntax;
    if (setjmp(as->next_statement))
        return NULL;
    stream_push_file(as, source_from_bytes(build, "", text), NULL);

    for (uint32_t i = 0; i < tokens->count; i++) {
        Token token = tokens->items[i];
        token.position = 1;
        if (token.kind == TOKEN_NAME || token.kind == TOKEN_CHEAP_NAME)
            token.name = name_of(build, token.name->text);
        token_list_add(build, &as->scratch, token);
    }
    stream_push_scratch(as, FRAME_TOKENS, 0);
    as->verbatim = true;
    stream_advance(as);
    Expr expr = parse_expression(as);
    if (!stream_at_line_end(as) || source_at(build, as->token.position)[0] == ';')
        mistake_unexpected(as, _("expected an operator, or the end of the expression"));
    check_depth(build, expr, 1);
    return formula_from(expr);
}

static Formula *parse(const char *text, const TokenList *tokens, uint32_t syntax,
                      Diagnostics *diagnostics) {
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n", ' ');
    g_autoptr(GBytes) bytes = text_to_bytes(line);
    const AsmOptions options = {0};
    Build *build = build_new(&options, diagnostics);
    Formula *formula = parse_in(build, bytes, tokens, syntax);
    build_free(build);
    return formula;
}

Formula *formula_parse(const char *text, FormulaFlags flags, Span span, Diagnostics *diagnostics) {
    /* Most of a contract's formulas are small decimal numbers, which need no assembler. */
    size_t digits = strspn(text, G_CSET_DIGITS);
    if (digits && digits < 10 && !text[digits])
        return g_memdup2(&(Formula){FORMULA_NUMBER, .value = g_ascii_strtoll(text, NULL, 10)},
                         sizeof(Formula));
    g_autoptr(Diagnostics) found = diagnostics_new();
    uint32_t syntax = (flags & FORMULA_ALLOW_INDEX ? SYNTAX_INDEXING : 0) |
                      (flags & FORMULA_ALLOW_CALL ? SYNTAX_CALLS : 0);
    Formula *formula = parse(text, &(TokenList){0}, syntax, found);
    const Diagnostic *error = diagnostics_first_error(found);
    if (error) {
        /* The span is the caller's, so the message has to show where in the text it is. */
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        glong column = CLAMP(error->span.column - 1, 0, g_utf8_strlen(valid, -1));
        g_autofree char *before = g_utf8_substring(valid, MAX(column - 30, 0), column);
        Diagnostic *copy = *g_strstrip(before)
                               ? diagnostics_add(diagnostics, SEVERITY_ERROR, error->id, span,
                                                 _("after `%s`: %s"), before, error->message)
                               : diagnostics_add(diagnostics, SEVERITY_ERROR, error->id, span, "%s",
                                                 error->message);
        copy->fix = g_strdup(error->fix);
    }
    return formula;
}

bool formula_evaluate(const Formula *formula, FormulaLookup lookup, void *data, int64_t *value) {
    int64_t left = 0, right = 0;
    if (formula->kind == FORMULA_CALL ||
        (formula->left && !formula_evaluate(formula->left, lookup, data, &left)) ||
        (formula->right && !formula_evaluate(formula->right, lookup, data, &right)))
        return false;
    if (formula->name)
        return lookup && lookup(data, formula->name, formula->left ? &left : NULL, value);
    *value = formula->kind == FORMULA_NUMBER ? formula->value
                                             : operator_apply(formula->operation, left, right);
    return true;
}

static bool make_up_value(void *trial, const char *name, G_GNUC_UNUSED const int64_t *index,
                          int64_t *value) {
    *value = (g_str_hash(name) + *(int *)trial) * 2654435761U >> 24;
    return true;
}

bool formula_tokens_differ(const TokenList *first, const TokenList *second) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Formula) a = parse("", first, 0, ignored);
    g_autoptr(Formula) b = parse("", second, 0, ignored);
    for (int trial = 0; a && b && trial < TRIALS; trial++) {
        int64_t a_value = 0, b_value = 0;
        formula_evaluate(a, make_up_value, &trial, &a_value);
        formula_evaluate(b, make_up_value, &trial, &b_value);
        if (a_value != b_value)
            return true;
    }
    return false;
}
