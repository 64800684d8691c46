/* Expressions in ca65's syntax outside a program: for contracts, scenarios and the debugger.
 *
 * The precedence is ca65's, from tight to loose:
 *     unary + - ~ < > ^       * / .mod & ^ << >>       + - |
 *     = <> < > <= >=          && .xor       ||       !
 * So `buttons & 2 <> 0` is `(buttons & 2) <> 0`, and `!a && b` is `!(a && b)`. The word forms
 * (.and, .shl, .bitxor ...), .min, .max, .lobyte, .hibyte, .bankbyte, .loword and .hiword are there
 * too. A name may have dots in it. Values have 64 bits, and a comparison gives 0 or 1. */
#pragma once

#include "engine/base/diagnostic.h"

#include <stdint.h>

typedef enum {
    /* Of `left` alone. */
    OPERATOR_NEGATE,
    OPERATOR_BIT_NOT,
    OPERATOR_NOT,
    OPERATOR_LOW_BYTE,
    OPERATOR_HIGH_BYTE,
    OPERATOR_BANK_BYTE,
    OPERATOR_LOW_WORD,
    OPERATOR_HIGH_WORD,
    /* Of `left` and `right`. */
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_MIN,
    OPERATOR_MAX,
} Operator;

/* What an operator gives. Division and modulo by 0 give 0, and so does a shift by 64 or more. */
int64_t operator_apply(Operator operation, int64_t left, int64_t right);

typedef enum {
    FORMULA_NUMBER,   /* value */
    FORMULA_NAME,     /* name, which may have scopes: "Player::x" */
    FORMULA_INDEX,    /* name[left] */
    FORMULA_CALL,     /* name(...); left is the first argument, or NULL */
    FORMULA_ARGUMENT, /* left is its value; right is the next argument, or NULL */
    FORMULA_UNARY,    /* operation, left */
    FORMULA_BINARY,   /* operation, left, right */
} FormulaKind;

typedef struct Formula Formula;
struct Formula {
    FormulaKind kind;
    Operator operation;
    int64_t value;
    char *name; /* as written; A, X and Y are ordinary names here */
    Formula *left, *right;
};

typedef enum { FORMULA_PLAIN = 0, FORMULA_ALLOW_INDEX = 1, FORMULA_ALLOW_CALL = 2 } FormulaFlags;

/* Parses the whole of `text`, in which a newline is a space. Returns NULL, with an error at `span`,
 * when it is not an expression. The tree is at most 256 deep. */
Formula *formula_parse(const char *text, FormulaFlags flags, Span span, Diagnostics *diagnostics);
void formula_free(Formula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Formula, formula_free)

/* Gives the value of `name`, or of `name[*index]` where `index` is not NULL; false for neither. */
typedef bool (*FormulaLookup)(void *data, const char *name, const int64_t *index, int64_t *value);

/* Returns false when a lookup did, or at a call, which is for its caller to give a meaning. A NULL
 * `lookup` knows no name. */
bool formula_evaluate(const Formula *formula, FormulaLookup lookup, void *data, int64_t *value);
