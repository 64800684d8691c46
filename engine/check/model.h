/* A contract as the grader holds it. Only engine/check and the generator include this. */
#pragma once

#include "engine/check/contract.h"
#include "engine/check/scenario.h"
#include "engine/check/terms.h"

enum {
    MAX_CONSTANT_SETS = 16,
    MAX_GROUPS = 32,
    MAX_OUTPUTS = 32,
    MAX_SUBSETS = 4,
    MAX_VARIABLES = 64,
    TABLES_START = 0x6000,
    TABLES_SIZE = 0x2000,
};

/* One value of a variable, or of a buffer's element, as it is set on entry. */
typedef struct {
    const Variable *variable;
    int element;
    TermId value;
} Load;

/* A value is accepted when its bits in `mask` are at most `spread` above those of `value`. */
typedef struct {
    TermId value, spread, mask;
} Accepted;

typedef struct {
    const Variable *variable;
    int element;
    int output; /* an index into Contract.outputs */
    bool from_solution;
    Accepted accepted;
} Expectation;

typedef enum { GROUP_CASES, GROUP_KEEPS, GROUP_BYTES, GROUP_CYCLES } GroupKind;

typedef struct {
    const char *id, *title;
    GroupKind kind;
    int points, budget;
    uint32_t outputs; /* a bit for each of Contract.outputs */
    char **needs;
    GPtrArray *hints;
    Span span;
} Group;

typedef struct {
    const char *id, *title;
} Subset;

typedef struct {
    const Variable *variable; /* NULL for a constant or a [let] */
    TermId term;
} Named;

/* The contract under one set of constants. */
typedef struct {
    const char *name;
    GString *include; /* the text that defines the constants */
    Input inputs[CONTRACT_MAX_INPUTS];
    Terms terms;
    GArray *loads, *expectations;
    TermId legal, behind, group_when[MAX_GROUPS], subset_when[MAX_SUBSETS];
    GHashTable *named;    /* what hints show: name to Named */
    GArray *table_memory; /* int32_t for each address from TABLES_START; -1 where no table is */
} Model;

typedef struct {
    int x, y;      /* inputs, or -1 */
    uint32_t same; /* a bit for each input */
    const char *behind_title;
} MapLayout;

/* What an example says of one output. */
typedef struct {
    int example, expectation;
    int32_t value;
    Span span;
} Claim;

struct Contract {
    GPtrArray *owned; /* strings and arrays that the rest points to */
    const char *entry, *hash, *constants_file, *unchecked;
    Span span;

    Variable variables[MAX_VARIABLES];
    const Variable *outputs[MAX_OUTPUTS];
    Model models[MAX_CONSTANT_SETS];
    Group groups[MAX_GROUPS];
    Subset subsets[MAX_SUBSETS];
    int variable_count, input_count, output_count, model_count, group_count, subset_count;

    uint32_t keeps, given_places; /* a bit for each Place */
    uint32_t pad_inputs;          /* a bit for each input that is shown as buttons */
    uint64_t changes;             /* a bit for each variable */
    int keeps_group;              /* or -1 */
    int cycle_limit, stack_limit;
    bool needs_solution, uses_random, has_pads;

    GArray *examples, *claims;
    MapLayout map;
    ScenarioSet *scenarios;
};

/* These live as long as the contract. `contract_own` takes over `memory`. */
void *contract_own(Contract *contract, void *memory);
const char *contract_keep(Contract *contract, const char *text);
Span contract_keep_span(Contract *contract, Span span);

/* NULL when there is none. */
const Variable *contract_variable(const Contract *contract, const char *name);

/* The index of the swept input of that name, or -1. */
int contract_input(const Contract *contract, const char *name);

/* The register or flag of that name, or PLACE_MEMORY; and the name of one. */
Place place_named(const char *name);
const char *place_name(Place place);

/* The bit of a flag in the status register, or 0 for any other place. */
uint8_t place_flag(Place place);

static inline int variable_size(const Variable *variable) {
    return variable->width * MAX(variable->count, 1);
}

/* `value` as the variable holds it: cut to its size, and signed where it is. */
int32_t variable_wrap(const Variable *variable, int32_t value);

/* "oam[4]", or just the name. The caller frees it. */
char *element_name(const char *name, const Variable *variable, int element);

static inline int32_t input_value(const Input *input, uint32_t index) {
    return input->values ? input->values[index] : input->low + (int32_t)index;
}

/* The inverse of input_value(), or -1 for a value that the input does not take. */
int input_index(const Input *input, int32_t value);

/* "0..248" or "1, 2, 8". The caller frees it. */
char *input_format(const Input *input);

/* Whether an expectation with a formula takes `actual`, given the value of every term. */
bool expectation_accepts(const Expectation *expectation, const int32_t *terms, int32_t actual);

/* Reads one of a variable's values: "12", "-3", "$1F", "Left+Up". */
bool value_parse(const Variable *variable, const char *text, int32_t *value);

/* The words of `text`, which spaces, commas and newlines part. The caller frees them. */
char **split_words(const char *text);

/* The same for text such as "x=1, y = 2", where each `name=value` is one word. */
char **split_assignments(const char *text);
