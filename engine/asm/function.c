/* The built-in functions and constants of expressions. */
#include "engine/asm/assembler.h"

#include <time.h>

enum { CPU_SET_6502 = 2, CPU_SET_6502X = 4 };

/* Debian's ca65 2.19 calls itself 2.18. */
enum { CA65_VERSION = 0x0320 };

typedef enum { ASK_CPU, ASK_TIME, ASK_VERSION, ASK_A_SIZE, ASK_INDEX_SIZE } Question;

/* Only arithmetic means anything in a formula. */
static void require_program(Assembler *as) {
    if (as->syntax & SYNTAX_FORMULA)
        STATEMENT_FAIL(as, stream_place(as), "syntax", NULL, _("`%s` works only in a program"),
                       as->token.name->text);
}

static void open_call(Assembler *as) {
    stream_advance(as);
    stream_expect(as, TOKEN_OPEN);
}

static void open_program_call(Assembler *as) {
    require_program(as);
    open_call(as);
}

static Expr close_call(Assembler *as, int64_t result) {
    stream_expect(as, TOKEN_CLOSE);
    return expr_number(result);
}

static Expr evaluate_operator(Assembler *as, int operation) {
    open_call(as);
    Expr result = parse_expression(as);
    if (operation >= OPERATOR_ADD) {
        stream_expect(as, TOKEN_COMMA);
        result = expr_binary(as->build, operation, result, parse_expression(as));
    } else {
        result = expr_unary(as->build, operation, result);
    }
    stream_expect(as, TOKEN_CLOSE);
    return result;
}

static Expr evaluate_bank(Assembler *as, G_GNUC_UNUSED int argument) {
    open_program_call(as);
    Expr address = parse_expression(as);
    stream_expect(as, TOKEN_CLOSE);
    return expr_node(as->build, EXPR_BANK, 0, address, address);
}

static Expr evaluate_question(Assembler *as, int question) {
    require_program(as);
    stream_advance(as);
    switch (question) {
    case ASK_CPU:
        return expr_number(CPU_SET_6502 | (as->syntax & SYNTAX_UNOFFICIAL ? CPU_SET_6502X : 0));
    case ASK_TIME: return expr_number(time(NULL));
    case ASK_VERSION: return expr_number(CA65_VERSION);
    default: return expr_number(8);
    }
}

static Expr evaluate_const(Assembler *as, G_GNUC_UNUSED int argument) {
    open_program_call(as);
    return close_call(as, expr_estimate(as->build, parse_expression(as)).constant);
}

static Expr evaluate_flag(Assembler *as, int flag) {
    open_program_call(as);
    ScopedName name = parse_scoped_name(as);
    const Symbol *symbol = symbol_look_up(as, &name);
    return close_call(as, symbol && symbol->flags & flag);
}

static Expr evaluate_word_kind(Assembler *as, int wants_macro) {
    open_program_call(as);
    const Name *name = stream_expect_name(as);
    if (wants_macro)
        return close_call(as, macro_named(name) != NULL);
    /* ca65 2.19 says no to the first mnemonic in its table. */
    return close_call(as, instruction_exists(as, name) && name->mnemonic != OP_ADC &&
                              !macro_named(name));
}

static Symbol *require_symbol(Assembler *as, const ScopedName *name) {
    Symbol *symbol = symbol_look_up(as, name);
    if (!symbol) {
        statement_excuse(as);
        STATEMENT_FAIL(as, name->place, "undefined-symbol", NULL,
                       _("`%s` is not defined above this line"), name->name->text);
    }
    return symbol;
}

static Expr evaluate_address_size(Assembler *as, G_GNUC_UNUSED int argument) {
    if (!(as->syntax & SYNTAX_ADDRESS_SIZE))
        STATEMENT_FAIL(as, stream_place(as), "syntax", _("add `.feature addrsize` above"),
                       _(".addrsize is turned off"));
    open_call(as);
    ScopedName name = parse_scoped_name(as);
    return close_call(as, require_symbol(as, &name)->width);
}

static Expr evaluate_sizeof(Assembler *as, G_GNUC_UNUSED int argument) {
    open_program_call(as);
    ScopedName name = parse_scoped_name(as);
    const Scope *scope = scope_look_up(as, &name);
    const Symbol *symbol = scope ? NULL : require_symbol(as, &name);
    if (scope ? !scope->sized : !(symbol->flags & SYMBOL_SIZED)) {
        statement_excuse(as);
        STATEMENT_FAIL(as, name.place, "unknown-size",
                       _(".sizeof takes a label, or a struct, .proc or .scope that has ended"),
                       _("the size of `%s` is not known here"), name.name->text);
    }
    return close_call(as, scope ? scope->size : symbol->size);
}

static Expr evaluate_strlen(Assembler *as, G_GNUC_UNUSED int argument) {
    open_call(as);
    return close_call(as, stream_expect_string(as)->length);
}

static Expr evaluate_strat(Assembler *as, G_GNUC_UNUSED int argument) {
    open_program_call(as);
    const Name *string = stream_expect_string(as);
    stream_expect(as, TOKEN_COMMA);
    int64_t index = parse_constant_in(as, 0, (int64_t)string->length - 1);
    return close_call(as, as->character_map[(uint8_t)string->text[index]]);
}

static Expr evaluate_count(Assembler *as, int only_whether_blank) {
    open_program_call(as);
    uint32_t start = stream_collect(as, TOKEN_CLOSE), count = as->scratch.count - start;
    as->scratch.count = start;
    return close_call(as, only_whether_blank ? count == 0 : count);
}

static Expr evaluate_match(Assembler *as, int exactly) {
    open_program_call(as);
    uint32_t first = stream_collect(as, TOKEN_COMMA);
    stream_expect(as, TOKEN_COMMA);
    uint32_t second = stream_collect(as, TOKEN_CLOSE), count = second - first;
    bool same = as->scratch.count - second == count;
    for (uint32_t i = 0; same && i < count; i++)
        same =
            token_matches(&as->scratch.items[first + i], &as->scratch.items[second + i], exactly);
    as->scratch.count = first;
    return close_call(as, same);
}

const Keyword function_keywords[] = {
    {".lobyte", TOKEN_FUNCTION, OPERATOR_LOW_BYTE, NULL, evaluate_operator},
    {".hibyte", TOKEN_FUNCTION, OPERATOR_HIGH_BYTE, NULL, evaluate_operator},
    {".bankbyte", TOKEN_FUNCTION, OPERATOR_BANK_BYTE, NULL, evaluate_operator},
    {".loword", TOKEN_FUNCTION, OPERATOR_LOW_WORD, NULL, evaluate_operator},
    {".hiword", TOKEN_FUNCTION, OPERATOR_HIGH_WORD, NULL, evaluate_operator},
    {".min", TOKEN_FUNCTION, OPERATOR_MIN, NULL, evaluate_operator},
    {".max", TOKEN_FUNCTION, OPERATOR_MAX, NULL, evaluate_operator},
    {".bank", TOKEN_FUNCTION, 0, NULL, evaluate_bank},
    {".cpu", TOKEN_FUNCTION, ASK_CPU, NULL, evaluate_question},
    {".time", TOKEN_FUNCTION, ASK_TIME, NULL, evaluate_question},
    {".version", TOKEN_FUNCTION, ASK_VERSION, NULL, evaluate_question},
    {".asize", TOKEN_FUNCTION, ASK_A_SIZE, NULL, evaluate_question},
    {".isize", TOKEN_FUNCTION, ASK_INDEX_SIZE, NULL, evaluate_question},
    {".const", TOKEN_FUNCTION, 0, NULL, evaluate_const},
    {".defined", TOKEN_FUNCTION, SYMBOL_DEFINED, NULL, evaluate_flag},
    {".def", TOKEN_FUNCTION, SYMBOL_DEFINED, NULL, evaluate_flag},
    {".referenced", TOKEN_FUNCTION, SYMBOL_REFERENCED, NULL, evaluate_flag},
    {".ref", TOKEN_FUNCTION, SYMBOL_REFERENCED, NULL, evaluate_flag},
    {".definedmacro", TOKEN_FUNCTION, true, NULL, evaluate_word_kind},
    {".ismnemonic", TOKEN_FUNCTION, false, NULL, evaluate_word_kind},
    {".ismnem", TOKEN_FUNCTION, false, NULL, evaluate_word_kind},
    {".addrsize", TOKEN_FUNCTION, 0, NULL, evaluate_address_size},
    {".sizeof", TOKEN_FUNCTION, 0, NULL, evaluate_sizeof},
    {".strlen", TOKEN_FUNCTION, 0, NULL, evaluate_strlen},
    {".strat", TOKEN_FUNCTION, 0, NULL, evaluate_strat},
    {".blank", TOKEN_FUNCTION, true, NULL, evaluate_count},
    {".tcount", TOKEN_FUNCTION, false, NULL, evaluate_count},
    {".match", TOKEN_FUNCTION, false, NULL, evaluate_match},
    {".xmatch", TOKEN_FUNCTION, true, NULL, evaluate_match},
    {0},
};
