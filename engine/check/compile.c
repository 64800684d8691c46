#include "engine/check/compile.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { MAX_ARGUMENTS = 64, MAX_TERMS = 20000, MAX_STEPS = 2000000, MAX_DEPTH = 1000 };

typedef struct {
    int order; /* a formula sees only the names defined before it */
    Span span;
    TermId term;      /* the value of a name that is not a formula, or a table's address */
    int table;        /* or -1 */
    Formula *formula; /* or NULL */
    const Variable *variable;
    GHashTable *compiled; /* the formula's term for each term that `i` has stood for */
} Definition;

/* The counter of a sum(). */
typedef struct Counter {
    const char *name;
    TermId term;
    const struct Counter *outer;
} Counter;

/* Where a formula is being compiled. */
typedef struct {
    Scope *scope;
    Span span;
    int order;
    TermId element; /* what `i` stands for, or NO_ELEMENT */
    const Counter *counters;
} Site;

struct Scope {
    Contract *contract;
    Model *model;
    Terms *terms;
    Diagnostics *diagnostics;
    GHashTable *definitions, *parsed;
    int steps, depth;
};

static void definition_free(void *data) {
    Definition *definition = data;
    g_hash_table_unref(definition->compiled);
    g_free(definition);
}

Scope *scope_new(Contract *contract, Model *model, Diagnostics *diagnostics) {
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){
        contract,
        model,
        &model->terms,
        diagnostics,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, definition_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)formula_free),
    };
    return scope;
}

void scope_free(Scope *scope) {
    g_hash_table_unref(scope->definitions);
    g_hash_table_unref(scope->parsed);
    g_free(scope);
}

static bool failed(const Scope *scope) {
    return diagnostics_first_error(scope->diagnostics);
}

/* Only the first error is kept, since a buffer's formula would repeat it for each element. */
G_GNUC_PRINTF(2, 3) static TermId refuse(const Site *site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!failed(site->scope))
        diagnostics_add_valist(site->scope->diagnostics, SEVERITY_ERROR, "contract-formula",
                               site->span, format, arguments);
    va_end(arguments);
    return 0;
}

static Formula *parse(Scope *scope, const char *text, Span span) {
    Formula *formula = g_hash_table_lookup(scope->parsed, text);
    if (formula || failed(scope))
        return formula;
    formula =
        formula_parse(text, FORMULA_ALLOW_INDEX | FORMULA_ALLOW_CALL, span, scope->diagnostics);
    if (formula)
        g_hash_table_insert(scope->parsed, g_strdup(text), formula);
    return formula;
}

static void define(Scope *scope, const char *name, Definition definition) {
    static const char *const reserved[] = {"i", "any", "solution", "actual", "expected", NULL};
    if (g_hash_table_contains(scope->definitions, name) || g_strv_contains(reserved, name)) {
        refuse(&(Site){scope, definition.span}, _("the name `%s` is already taken"), name);
        return;
    }
    definition.order = (int)g_hash_table_size(scope->definitions);
    definition.compiled = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(scope->definitions, g_strdup(name),
                        g_memdup2(&definition, sizeof definition));
}

void scope_define_term(Scope *scope, const char *name, Span span, TermId term) {
    define(scope, name, (Definition){.span = span, .term = term, .table = -1});
}

void scope_define_formula(Scope *scope, const IniEntry *entry, const Variable *variable) {
    define(scope, entry->spelled,
           (Definition){.span = entry->span,
                        .table = -1,
                        .formula = parse(scope, entry->value, entry->span),
                        .variable = variable});
}

void scope_define_table(Scope *scope, const char *name, Span span, int table, int address) {
    define(
        scope, name,
        (Definition){.span = span, .term = term_constant(scope->terms, address), .table = table});
}

static TermId compile(const Site *site, const Formula *formula);

static TermId with_constant(Terms *terms, Operator operation, TermId term, int32_t value) {
    return term_binary(terms, operation, term, term_constant(terms, value));
}

/* variable_wrap(), on a term. */
static TermId wrap(Terms *terms, const Variable *variable, TermId term) {
    if (place_flag(variable->place))
        return with_constant(terms, OPERATOR_NOT_EQUAL, term, 0);
    int32_t range = 1 << (8 * variable->width);
    term = with_constant(terms, OPERATOR_BIT_AND, term, range - 1);
    if (!variable->is_signed)
        return term;
    term = with_constant(terms, OPERATOR_BIT_XOR, term, range / 2);
    return with_constant(terms, OPERATOR_SUBTRACT, term, range / 2);
}

static TermId expand(Scope *scope, Definition *definition, TermId element) {
    void *known;
    if (g_hash_table_lookup_extended(definition->compiled, GINT_TO_POINTER(element), NULL, &known))
        return GPOINTER_TO_INT(known);
    Site site = {scope, definition->span, definition->order, element};
    TermId term = compile(&site, definition->formula);
    if (definition->variable)
        term = wrap(scope->terms, definition->variable, term);
    g_hash_table_insert(definition->compiled, GINT_TO_POINTER(element), GINT_TO_POINTER(term));
    return term;
}

static Definition *find(const Site *site, const char *name) {
    Definition *definition = g_hash_table_lookup(site->scope->definitions, name);
    if (definition && definition->order < site->order)
        return definition;
    if (definition)
        refuse(site, _("`%s` has to be defined above this line"), name);
    else if (contract_variable(site->scope->contract, name) || place_named(name) != PLACE_MEMORY)
        refuse(site, _("`%s` is not an input, so it has no value on entry"), name);
    else if (g_str_equal(name, "any") || g_str_equal(name, "solution"))
        refuse(site, _("`%s` can only stand in place of an expected value"), name);
    else
        refuse(site, _("`%s` is not an input, a constant, a table or a [let]"), name);
    return NULL;
}

static bool is_buffer(const Definition *definition) {
    return definition->variable && definition->variable->count;
}

static TermId compile_name(const Site *site, const char *name) {
    for (const Counter *counter = site->counters; counter; counter = counter->outer)
        if (g_str_equal(counter->name, name))
            return counter->term;
    if (g_str_equal(name, "i"))
        return site->element != NO_ELEMENT
                   ? site->element
                   : refuse(site, _("`i` has a value only in the formula of a buffer or a table"));
    Definition *definition = find(site, name);
    if (!definition)
        return 0;
    if (is_buffer(definition) || (definition->table >= 0 && !definition->term))
        return refuse(site, _("`%s` has many values, so it needs an index"), name);
    if (!definition->formula)
        return definition->term;
    return expand(site->scope, definition, definition->variable ? NO_ELEMENT : site->element);
}

static TermId compile_index(const Site *site, const Formula *formula) {
    Definition *definition = find(site, formula->name);
    TermId index = compile(site, formula->left);
    if (!definition)
        return 0;
    if (definition->table >= 0)
        return term_lookup(site->scope->terms, definition->table, index);
    if (is_buffer(definition))
        return expand(site->scope, definition, index);
    return refuse(site, _("`%s` is not a table or a given buffer"), formula->name);
}

static int32_t constant_of(const Site *site, TermId id) {
    const Term *term = term_at(site->scope->terms, id);
    return term->inputs ? refuse(site, _("this value cannot depend on an input")) : term->value;
}

/* Returns how many there are, of which only the first MAX_ARGUMENTS are stored. */
static int list_arguments(const Formula *call, const Formula **arguments) {
    int count = 0;
    for (const Formula *link = call->left; link; link = link->right, count++)
        if (count < MAX_ARGUMENTS)
            arguments[count] = link->left;
    return count;
}

static TermId compile_sum(const Site *site, const Formula *const *arguments) {
    Terms *terms = site->scope->terms;
    if (arguments[0]->kind != FORMULA_NAME)
        return refuse(site, _("the first argument of sum() is a name for its counter"));
    int32_t first = constant_of(site, compile(site, arguments[1]));
    int32_t last = constant_of(site, compile(site, arguments[2]));
    Counter counter = {arguments[0]->name, 0, site->counters};
    Site inner = *site;
    inner.counters = &counter;
    TermId total = 0;
    for (int64_t value = first; value <= last && !failed(site->scope); value++) {
        counter.term = term_constant(terms, (int32_t)value);
        total = term_binary(terms, OPERATOR_ADD, total, compile(&inner, arguments[3]));
    }
    return total;
}

static bool is_call(const Formula *formula, const char *name) {
    return formula->kind == FORMULA_CALL && g_str_equal(formula->name, name);
}

static bool is_choice(const Formula *formula, int count) {
    return count >= 3 && count <= MAX_ARGUMENTS &&
           (is_call(formula, "pick") || (is_call(formula, "if") && count % 2 == 1));
}

/* The condition under which if() or pick() gives argument `index`, or -1 where that argument is
 * not one of its results. The last is the result when no condition holds. */
static TermId choice_condition(const Site *site, const Formula *call,
                               const Formula *const *arguments, int index) {
    if (is_call(call, "pick"))
        return with_constant(site->scope->terms, OPERATOR_EQUAL, compile(site, arguments[0]),
                             index - 1);
    return index % 2 ? compile(site, arguments[index - 1]) : -1;
}

static TermId compile_call(const Site *site, const Formula *call) {
    Terms *terms = site->scope->terms;
    const Formula *arguments[MAX_ARGUMENTS];
    int count = list_arguments(call, arguments);
    if (is_choice(call, count)) {
        TermId result = compile(site, arguments[count - 1]);
        for (int index = count - 2; index > 0; index--) {
            TermId condition = choice_condition(site, call, arguments, index);
            if (condition >= 0)
                result = term_if(terms, condition, compile(site, arguments[index]), result);
        }
        return result;
    }
    if (is_call(call, "abs") && count == 1) {
        TermId value = compile(site, arguments[0]);
        return term_binary(terms, OPERATOR_MAX, value, term_unary(terms, OPERATOR_NEGATE, value));
    }
    if (is_call(call, "peek") && count == 1) {
        TermId offset =
            with_constant(terms, OPERATOR_SUBTRACT, compile(site, arguments[0]), TABLES_START);
        return term_lookup(terms, 0, offset);
    }
    if (is_call(call, "sum") && count == 4)
        return compile_sum(site, arguments);
    if (is_call(call, "random") && count >= 1 && count <= MAX_ARGUMENTS) {
        site->scope->contract->uses_random = true;
        TermId hash = 0;
        for (int index = 0; index < count; index++)
            hash = term_mix(terms, hash, compile(site, arguments[index]));
        return with_constant(terms, OPERATOR_BIT_AND, hash, 0xFF);
    }
    if (is_call(call, "between") || is_call(call, "bits"))
        return refuse(
            site, _("%s() takes two arguments, and can only stand in place of an expected value"),
            call->name);
    return refuse(site, _("there is no function %s() that takes this many arguments"), call->name);
}

static TermId compile_node(const Site *site, const Formula *formula) {
    Terms *terms = site->scope->terms;
    switch (formula->kind) {
    case FORMULA_NUMBER: return term_constant(terms, (int32_t)formula->value);
    case FORMULA_NAME: return compile_name(site, formula->name);
    case FORMULA_INDEX: return compile_index(site, formula);
    case FORMULA_CALL: return compile_call(site, formula);
    case FORMULA_UNARY: return term_unary(terms, formula->operation, compile(site, formula->left));
    default: {
        TermId left = compile(site, formula->left);
        return term_binary(terms, formula->operation, left, compile(site, formula->right));
    }
    }
}

static TermId compile(const Site *site, const Formula *formula) {
    Scope *scope = site->scope;
    if (failed(scope))
        return 0;
    if (++scope->steps > MAX_STEPS || scope->depth > MAX_DEPTH ||
        scope->terms->list->len > MAX_TERMS)
        return refuse(site, _("the formulas are too large: they may have 20,000 distinct terms"));
    scope->depth++;
    TermId term = compile_node(site, formula);
    scope->depth--;
    return term;
}

static Accepted accept(const Site *site, const Formula *formula, const Variable *variable) {
    Terms *terms = site->scope->terms;
    if (failed(site->scope) || (formula->kind == FORMULA_NAME && g_str_equal(formula->name, "any")))
        return (Accepted){0};
    bool is_flag = place_flag(variable->place);
    TermId all = term_constant(terms, is_flag ? 1 : (1 << (8 * variable->width)) - 1);
    const Formula *arguments[MAX_ARGUMENTS];
    int count = formula->kind == FORMULA_CALL ? list_arguments(formula, arguments) : 0;
    if (is_choice(formula, count)) {
        Accepted result = accept(site, arguments[count - 1], variable);
        for (int index = count - 2; index > 0; index--) {
            TermId condition = choice_condition(site, formula, arguments, index);
            if (condition < 0)
                continue;
            Accepted then = accept(site, arguments[index], variable);
            result = (Accepted){term_if(terms, condition, then.value, result.value),
                                term_if(terms, condition, then.spread, result.spread),
                                term_if(terms, condition, then.mask, result.mask)};
        }
        return result;
    }
    if (count == 2 && !is_flag && (is_call(formula, "between") || is_call(formula, "bits"))) {
        TermId first = compile(site, arguments[0]), second = compile(site, arguments[1]);
        if (is_call(formula, "bits"))
            return (Accepted){first, 0, term_binary(terms, OPERATOR_BIT_AND, second, all)};
        TermId spread = term_binary(terms, OPERATOR_SUBTRACT, second, first);
        return (Accepted){first, term_binary(terms, OPERATOR_BIT_AND, spread, all), all};
    }
    TermId value = compile(site, formula);
    return (Accepted){is_flag ? wrap(terms, variable, value) : value, 0, all};
}

static Site site_at(Scope *scope, Span span, int element) {
    return (Site){scope, span, G_MAXINT,
                  element == NO_ELEMENT ? NO_ELEMENT : term_constant(scope->terms, element)};
}

TermId compile_term(Scope *scope, const char *text, Span span, int element) {
    Site site = site_at(scope, span, element);
    return compile(&site, parse(scope, text, span));
}

Accepted compile_accepted(Scope *scope, const char *text, Span span, const Variable *variable,
                          int element) {
    Site site = site_at(scope, span, element);
    return accept(&site, parse(scope, text, span), variable);
}

int32_t compile_constant(Scope *scope, const char *text, Span span, int element) {
    return constant_of(&(Site){scope, span}, compile_term(scope, text, span, element));
}

TermId compile_given(Scope *scope, const Variable *variable, int element) {
    if (failed(scope))
        return 0;
    return expand(scope, g_hash_table_lookup(scope->definitions, variable->name),
                  site_at(scope, variable->span, element).element);
}

void scope_check_unused(Scope *scope) {
    GHashTableIter each;
    void *value;
    g_hash_table_iter_init(&each, scope->definitions);
    while (g_hash_table_iter_next(&each, NULL, &value)) {
        Definition *definition = value;
        if (definition->formula && !g_hash_table_size(definition->compiled))
            expand(scope, definition, term_constant(scope->terms, 0));
    }
}
