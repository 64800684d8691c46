/* Expressions: building them, and what can be told of them before the linker gives addresses. */
#include "engine/asm/module.h"

enum { MOST_TERMS = 4 };

int64_t operator_apply(Operator operation, int64_t left, int64_t right) {
    uint64_t a = left, b = right;
    switch (operation) {
    case OPERATOR_NEGATE: return (int64_t)-a;
    case OPERATOR_BIT_NOT: return ~left;
    case OPERATOR_NOT: return !left;
    case OPERATOR_LOW_BYTE: return left & 0xFF;
    case OPERATOR_HIGH_BYTE: return left >> 8 & 0xFF;
    case OPERATOR_BANK_BYTE: return left >> 16 & 0xFF;
    case OPERATOR_LOW_WORD: return left & 0xFFFF;
    case OPERATOR_HIGH_WORD: return left >> 16 & 0xFFFF;
    case OPERATOR_ADD: return (int64_t)(a + b);
    case OPERATOR_SUBTRACT: return (int64_t)(a - b);
    case OPERATOR_MULTIPLY: return (int64_t)(a * b);
    case OPERATOR_DIVIDE: return right == -1 ? (int64_t)-a : right ? left / right : 0;
    case OPERATOR_MODULO: return right == -1 || right == 0 ? 0 : left % right;
    case OPERATOR_BIT_AND: return left & right;
    case OPERATOR_BIT_OR: return left | right;
    case OPERATOR_BIT_XOR: return left ^ right;
    case OPERATOR_SHIFT_LEFT: return b < 64 ? (int64_t)(a << b) : 0;
    case OPERATOR_SHIFT_RIGHT: return b < 64 ? (int64_t)(a >> b) : 0;
    case OPERATOR_EQUAL: return left == right;
    case OPERATOR_NOT_EQUAL: return left != right;
    case OPERATOR_LESS: return left < right;
    case OPERATOR_GREATER: return left > right;
    case OPERATOR_LESS_EQUAL: return left <= right;
    case OPERATOR_GREATER_EQUAL: return left >= right;
    case OPERATOR_AND: return left && right;
    case OPERATOR_OR: return left || right;
    case OPERATOR_XOR: return !left != !right;
    case OPERATOR_MIN: return MIN(left, right);
    case OPERATOR_MAX: return MAX(left, right);
    }
    g_assert_not_reached();
}

Expr expr_node(Build *build, ExprKind kind, int operation, Expr first, Expr second) {
    bool pair = kind == EXPR_BINARY || kind == EXPR_FORMULA;
    Expr *operands = build_allocate(build, (1 + pair) * sizeof *operands);
    operands[0] = first;
    if (pair)
        operands[1] = second;
    return (Expr){kind, operation, .operands = operands};
}

Expr expr_unary(Build *build, Operator operation, Expr operand) {
    int64_t number;
    if (expr_is_plain(operand, &number))
        return expr_number(operator_apply(operation, number, 0));
    return expr_node(build, EXPR_UNARY, operation, operand, operand);
}

Expr expr_binary(Build *build, Operator operation, Expr left, Expr right) {
    int64_t a, b;
    if (expr_is_plain(left, &a) && expr_is_plain(right, &b) &&
        !operator_divides_by_zero(operation, b))
        return expr_number(operator_apply(operation, a, b));
    return expr_node(build, EXPR_BINARY, operation, left, right);
}

void expr_check_depth(Build *build, int depth) {
    build_charge(build, 1);
    if (depth > LIMIT_EXPRESSION_DEPTH)
        BUILD_FAIL(build, build->statement, "limit", NULL,
                   _("this expression, with the symbols in it, is more than %d operations deep"),
                   LIMIT_EXPRESSION_DEPTH);
}

void symbol_refuse_circle(Build *build, const Symbol *symbol) {
    BUILD_FAIL(build, symbol->place, "circular-symbol",
               _("to change a value as assembly goes on, define it with .set"),
               _("`%s` is defined in terms of itself"), symbol->entry.name->text);
}

/* A constant plus multiples of unknown addresses: those of sections and imports. This is how
 * `end - start` is a constant though neither label is. */
typedef struct {
    bool linear; /* if not, only the width means anything */
    Width width; /* the widest of what it was made from; unknown if any of that was */
    int64_t constant;
    int term_count;
    struct Term {
        const void *base;
        int64_t factor;
        Width width;
    } terms[MOST_TERMS];
} Sum;

static Width width_of_number(int64_t number) {
    uint64_t bits = number;
    return bits <= 0xFF       ? WIDTH_ZERO_PAGE
           : bits <= 0xFFFF   ? WIDTH_ABSOLUTE
           : bits <= 0xFFFFFF ? WIDTH_FAR
                              : WIDTH_LONG;
}

static bool is_constant(const Sum *sum) {
    return sum->linear && sum->term_count == 0;
}

static void sum_set(Sum *sum, bool linear, Width width, int64_t constant) {
    sum->linear = linear;
    sum->width = width;
    sum->constant = constant;
    sum->term_count = 0;
}

static void add_term(Sum *sum, struct Term term) {
    int i = 0;
    while (i < sum->term_count && sum->terms[i].base != term.base)
        i++;
    if (i < sum->term_count) {
        sum->terms[i].factor = operator_apply(OPERATOR_ADD, sum->terms[i].factor, term.factor);
        if (sum->terms[i].factor == 0)
            sum->terms[i] = sum->terms[--sum->term_count];
    } else if (i < MOST_TERMS) {
        sum->terms[sum->term_count++] = term;
    } else {
        sum->linear = false;
    }
}

static void scale(Sum *sum, int64_t factor) {
    sum->constant = operator_apply(OPERATOR_MULTIPLY, sum->constant, factor);
    for (int i = 0; i < sum->term_count; i++)
        sum->terms[i].factor = operator_apply(OPERATOR_MULTIPLY, sum->terms[i].factor, factor);
    if (factor == 0)
        sum->term_count = 0;
}

static void reduce(Build *build, Expr expr, Sum *sum, int depth);

/* A name that a scope has only used may yet be defined in it. ca65 assumes the width of the nearest
 * outer symbol of that name, even when that is itself only a use and has none. */
static Width width_of_undefined(const Symbol *symbol) {
    if (symbol->width || !symbol->scope || symbol->flags & SYMBOL_CHEAP || !symbol->entry.owner)
        return symbol->width;
    const Symbol *outer = symbol_find_outward(symbol->scope->parent, symbol->entry.name);
    return outer ? outer->width : WIDTH_UNKNOWN;
}

static void reduce_symbol(Build *build, Symbol *symbol, Sum *sum, int depth) {
    if (symbol->flags & SYMBOL_IMPORT) {
        sum_set(sum, true, symbol->width, 0);
        add_term(sum, (struct Term){symbol, 1, symbol->width});
    } else if (symbol->flags & SYMBOL_DEFINED) {
        if (symbol->flags & SYMBOL_VISITING)
            symbol_refuse_circle(build, symbol);
        symbol->flags |= SYMBOL_VISITING;
        reduce(build, symbol->value, sum, depth + 1);
        symbol->flags &= ~SYMBOL_VISITING;
        if (symbol->width)
            sum->width = symbol->width;
    } else {
        sum_set(sum, false, width_of_undefined(symbol), 0);
    }
}

static void reduce_unary(Build *build, Expr expr, Sum *sum, int depth) {
    reduce(build, expr.operands[0], sum, depth + 1);
    if (expr.operation == OPERATOR_NEGATE) {
        scale(sum, -1);
        return;
    }
    sum->linear = is_constant(sum);
    sum->constant = operator_apply(expr.operation, sum->constant, 0);
    if (expr.operation == OPERATOR_LOW_WORD || expr.operation == OPERATOR_HIGH_WORD)
        sum->width = WIDTH_ABSOLUTE;
    else if (expr.operation != OPERATOR_BIT_NOT)
        sum->width = WIDTH_ZERO_PAGE;
}

static void combine(Operator operation, Sum *sum, Sum *right) {
    bool linear = sum->linear && right->linear;
    if (linear && (operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT)) {
        scale(right, operation == OPERATOR_ADD ? 1 : -1);
        sum->constant = operator_apply(OPERATOR_ADD, sum->constant, right->constant);
        for (int i = 0; i < right->term_count; i++)
            add_term(sum, right->terms[i]);
    } else if (linear && operation == OPERATOR_MULTIPLY && is_constant(right)) {
        scale(sum, right->constant);
    } else if (linear && operation == OPERATOR_MULTIPLY && is_constant(sum)) {
        scale(right, sum->constant);
        *sum = *right;
    } else {
        sum->linear = is_constant(sum) && is_constant(right) &&
                      !operator_divides_by_zero(operation, right->constant);
        sum->constant = operator_apply(operation, sum->constant, right->constant);
    }
}

static void reduce_binary(Build *build, Expr expr, Sum *sum, int depth) {
    Operator operation = expr.operation;
    reduce(build, expr.operands[0], sum, depth + 1);
    if (is_constant(sum) && operation == (sum->constant ? OPERATOR_OR : OPERATOR_AND)) {
        sum_set(sum, true, WIDTH_ZERO_PAGE, sum->constant != 0);
        return;
    }
    Sum right;
    reduce(build, expr.operands[1], &right, depth + 1);
    Width width = sum->width && right.width ? MAX(sum->width, right.width) : WIDTH_UNKNOWN;
    /* Between constants, only a sum or a product takes note of the right side's width. */
    if (is_constant(sum) && is_constant(&right) && operation > OPERATOR_MULTIPLY)
        width = sum->width;
    combine(operation, sum, &right);
    bool truth = operation >= OPERATOR_EQUAL && operation <= OPERATOR_XOR;
    sum->width = truth ? WIDTH_ZERO_PAGE : width;
}

static void reduce(Build *build, Expr expr, Sum *sum, int depth) {
    expr_check_depth(build, depth);
    switch (expr.kind) {
    case EXPR_NUMBER: sum_set(sum, true, width_of_number(expr.number), expr.number); break;
    case EXPR_ADDRESS:
        sum_set(sum, true, MAX(expr.section->width, width_of_number(expr.offset)), expr.offset);
        add_term(sum, (struct Term){expr.section, 1, expr.section->width});
        break;
    case EXPR_SYMBOL: reduce_symbol(build, expr.symbol, sum, depth); break;
    case EXPR_UNARY: reduce_unary(build, expr, sum, depth); break;
    case EXPR_BINARY: reduce_binary(build, expr, sum, depth); break;
    default: reduce(build, expr.operands[0], sum, depth + 1); sum->linear = false;
    }
}

Estimate expr_estimate(Build *build, Expr expr) {
    if (expr.kind == EXPR_NUMBER)
        return (Estimate){true, width_of_number(expr.number), expr.number};
    Sum sum;
    reduce(build, expr, &sum, 0);
    Width width = sum.width;
    if (is_constant(&sum)) {
        width = MAX(width, width_of_number(sum.constant));
    } else if (sum.linear) {
        width = WIDTH_UNKNOWN;
        for (int i = 0; i < sum.term_count; i++)
            width = MAX(width, sum.terms[i].width);
    }
    return (Estimate){is_constant(&sum), width, sum.constant};
}

Symbol *expr_find_symbol(Expr expr, bool (*accept)(const Symbol *symbol)) {
    Symbol *found = NULL;
    /* A long sum leans to the left, so that side is a loop. */
    for (; expr.kind >= EXPR_UNARY; expr = expr.operands[0])
        if (expr.kind == EXPR_BINARY)
            found = expr_find_symbol(expr.operands[1], accept) ?: found;
    return expr.kind == EXPR_SYMBOL && accept(expr.symbol) ? expr.symbol : found;
}

static Section *find_section(Build *build, Expr expr, int depth) {
    expr_check_depth(build, depth);
    if (expr.kind == EXPR_ADDRESS)
        return expr.section;
    if (expr.kind == EXPR_SYMBOL) {
        const Symbol *symbol = expr.symbol;
        if (symbol->flags & SYMBOL_IMPORT)
            symbol = symbol->entry.name->export;
        if (!symbol || !(symbol->flags & SYMBOL_DEFINED))
            return NULL;
        return symbol->section ?: find_section(build, symbol->value, depth + 1);
    }
    if (expr.kind != EXPR_BINARY ||
        (expr.operation != OPERATOR_ADD && expr.operation != OPERATOR_SUBTRACT))
        return NULL;
    Section *left = find_section(build, expr.operands[0], depth + 1);
    Section *right = find_section(build, expr.operands[1], depth + 1);
    return !right ? left : !left && expr.operation == OPERATOR_ADD ? right : NULL;
}

Section *expr_section(Build *build, Expr expr) {
    return find_section(build, expr, 0);
}
