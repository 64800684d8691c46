#include "engine/check/terms.h"

#include <stdlib.h>
#include <string.h>

uint32_t scramble(uint32_t value) {
    value = (value ^ (value >> 16)) * 0x7FEB352DU + 0x9E3779B9U;
    value = (value ^ (value >> 15)) * 0x846CA68BU;
    return value ^ (value >> 16);
}

static guint term_hash(const void *key) {
    const Term *term = key;
    uint32_t hash = scramble((uint32_t)term->value * 8 + term->kind);
    for (int i = 0; i < 3; i++)
        hash = scramble(hash + term->operands[i]);
    return hash;
}

static gboolean term_equal(const void *one, const void *other) {
    return memcmp(one, other, sizeof(Term)) == 0;
}

static TermId share(Terms *terms, Term term) {
    void *found;
    if (g_hash_table_lookup_extended(terms->known, &term, NULL, &found))
        return GPOINTER_TO_INT(found);
    TermId id = (TermId)terms->list->len;
    g_array_append_val(terms->list, term);
    g_hash_table_insert(terms->known, g_memdup2(&term, sizeof term), GINT_TO_POINTER(id));
    return id;
}

void terms_init(Terms *terms) {
    *terms = (Terms){
        g_array_new(false, false, sizeof(Term)),
        g_hash_table_new_full(term_hash, term_equal, g_free, NULL),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
    };
    term_constant(terms, 0);
}

void terms_clear(Terms *terms) {
    g_array_unref(terms->list);
    g_hash_table_unref(terms->known);
    g_ptr_array_unref(terms->tables);
}

TermId term_constant(Terms *terms, int32_t value) {
    return share(terms, (Term){TERM_CONSTANT, value});
}

TermId term_input(Terms *terms, int input) {
    return share(terms, (Term){TERM_INPUT, input, .inputs = 1U << input});
}

static TermId combine(Terms *terms, Term term) {
    int32_t values[3];
    for (int i = 0; i < 3; i++) {
        const Term *operand = term_at(terms, term.operands[i]);
        term.inputs |= operand->inputs;
        values[i] = operand->value;
    }
    return term.inputs
               ? share(terms, term)
               : term_constant(terms, term_apply(terms, &term, values[0], values[1], values[2]));
}

TermId term_binary(Terms *terms, Operator operation, TermId left, TermId right) {
    return combine(terms, (Term){TERM_BINARY, operation, {left, right}});
}

static TermId field(Terms *terms, TermId operand, int shift, int32_t mask) {
    TermId shifted = term_binary(terms, OPERATOR_SHIFT_RIGHT, operand, term_constant(terms, shift));
    return term_binary(terms, OPERATOR_BIT_AND, shifted, term_constant(terms, mask));
}

TermId term_unary(Terms *terms, Operator operation, TermId operand) {
    switch (operation) {
    case OPERATOR_NEGATE: return term_binary(terms, OPERATOR_SUBTRACT, 0, operand);
    case OPERATOR_BIT_NOT:
        return term_binary(terms, OPERATOR_BIT_XOR, operand, term_constant(terms, -1));
    case OPERATOR_NOT: return term_binary(terms, OPERATOR_EQUAL, operand, 0);
    case OPERATOR_LOW_BYTE: return field(terms, operand, 0, 0xFF);
    case OPERATOR_HIGH_BYTE: return field(terms, operand, 8, 0xFF);
    case OPERATOR_BANK_BYTE: return field(terms, operand, 16, 0xFF);
    case OPERATOR_LOW_WORD: return field(terms, operand, 0, 0xFFFF);
    case OPERATOR_HIGH_WORD: return field(terms, operand, 16, 0xFFFF);
    default: g_assert_not_reached();
    }
}

TermId term_if(Terms *terms, TermId condition, TermId then, TermId otherwise) {
    if (then == otherwise || !term_at(terms, condition)->inputs)
        return condition ? then : otherwise;
    return combine(terms, (Term){TERM_IF, 0, {condition, then, otherwise}});
}

TermId term_mix(Terms *terms, TermId left, TermId right) {
    return combine(terms, (Term){TERM_MIX, 0, {left, right}});
}

int terms_add_table(Terms *terms, GArray *values) {
    g_ptr_array_add(terms->tables, values);
    return (int)terms->tables->len - 1;
}

TermId term_lookup(Terms *terms, int table, TermId index) {
    return combine(terms, (Term){TERM_LOOKUP, table, {index}});
}

int32_t term_apply(const Terms *terms, const Term *term, int32_t first, int32_t second,
                   int32_t third) {
    switch (term->kind) {
    case TERM_CONSTANT: return term->value;
    case TERM_BINARY:
        if (term->value == OPERATOR_SHIFT_RIGHT)
            return first >> MIN((uint32_t)second, 31);
        return (int32_t)operator_apply(term->value, first, second);
    case TERM_IF: return first ? second : third;
    case TERM_LOOKUP: {
        const GArray *table = terms->tables->pdata[term->value];
        return (uint32_t)first < table->len ? g_array_index(table, int32_t, first) : 0;
    }
    case TERM_MIX: return (int32_t)scramble(scramble(first) + second);
    default: g_assert_not_reached();
    }
}

int32_t *terms_evaluate(const Terms *terms, const int32_t *inputs) {
    int32_t *values = g_new0(int32_t, terms->list->len);
    for (guint id = 0; id < terms->list->len; id++) {
        const Term *term = term_at(terms, (TermId)id);
        const TermId *operands = term->operands;
        values[id] = term->kind == TERM_INPUT
                         ? inputs[term->value]
                         : term_apply(terms, term, values[operands[0]], values[operands[1]],
                                      values[operands[2]]);
    }
    return values;
}
