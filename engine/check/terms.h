/* A contract's formulas as one graph of terms, in which equal terms are shared and constants are
 * folded. A term's operands come before it, so one pass in order evaluates them all. */
#pragma once

#include "engine/asm/formula.h"

/* An index into the graph. Term 0 is the constant 0, and stands for an unused operand. */
typedef int32_t TermId;

typedef enum {
    TERM_CONSTANT, /* value */
    TERM_INPUT,    /* the input numbered `value` */
    TERM_BINARY,   /* `value` is an Operator from OPERATOR_ADD on */
    TERM_IF,       /* the second operand where the first is not 0, and else the third */
    TERM_LOOKUP,   /* an element of the table numbered `value`, or 0 outside it */
    TERM_MIX,      /* a hash of two operands */
} TermKind;

typedef struct {
    TermKind kind;
    int32_t value;
    TermId operands[3];
    uint32_t inputs; /* a bit for each input that it depends on */
} Term;

typedef struct {
    GArray *list;      /* of Term */
    GHashTable *known; /* Term to TermId */
    GPtrArray *tables; /* of GArray of int32_t */
} Terms;

void terms_init(Terms *terms);
void terms_clear(Terms *terms);

static inline const Term *term_at(const Terms *terms, TermId id) {
    return &g_array_index(terms->list, Term, id);
}

TermId term_constant(Terms *terms, int32_t value);
TermId term_input(Terms *terms, int input);
TermId term_unary(Terms *terms, Operator operation, TermId operand);
TermId term_binary(Terms *terms, Operator operation, TermId left, TermId right);
TermId term_if(Terms *terms, TermId condition, TermId then, TermId otherwise);
TermId term_mix(Terms *terms, TermId left, TermId right);

/* Takes over `values` and returns the table's number. */
int terms_add_table(Terms *terms, GArray *values);
TermId term_lookup(Terms *terms, int table, TermId index);

/* The value of any term but an input, from those of its operands. */
int32_t term_apply(const Terms *terms, const Term *term, int32_t first, int32_t second,
                   int32_t third);

/* The value of every term for one case, by TermId. The caller frees it. */
int32_t *terms_evaluate(const Terms *terms, const int32_t *inputs);

/* A well-stirred function of its argument. */
uint32_t scramble(uint32_t value);
