/* What an exercise asks of a routine, read from the format in docs/contracts.md.
 *
 * A Contract never changes once parsed, so threads may share it. It owns all that it points to. */
#pragma once

#include "engine/base/ini_file.h"

#include <stdint.h>

enum { CONTRACT_MAX_INPUTS = 16, ENTRY_MAX_PINS = 8 };

typedef enum {
    PLACE_A,
    PLACE_X,
    PLACE_Y,
    PLACE_C,
    PLACE_Z,
    PLACE_N,
    PLACE_V,
    PLACE_PAD_1, /* the buttons that $4016 gives */
    PLACE_PAD_2,
    PLACE_MEMORY,
    PLACE_NOWHERE, /* a choice that only formulas see */
} Place;

typedef enum { DISPLAY_DECIMAL, DISPLAY_HEX, DISPLAY_BINARY, DISPLAY_PAD } Display;

/* Something that the routine is given, or must leave. */
typedef struct {
    const char *name;
    const char *label; /* its name in a sentence */
    Place place;
    const char *symbol; /* in memory: the answer's symbol, or NULL for a fixed address */
    int offset;         /* from the symbol, or else the address itself */
    int width;          /* the bytes in one value: 1, or 2 for a word */
    int count;          /* the values in a buffer, or 0 when it is not one */
    bool is_signed;
    Display display;
    bool is_input;  /* set on entry: swept, or given by a formula */
    bool is_output; /* checked on return */
    Span span;
} Variable;

/* A swept input. Its values are `low` to `high`, or just those of `values` where that is set. */
typedef struct {
    const Variable *variable;
    int32_t low, high;
    const int32_t *values; /* rising */
    uint32_t count;
} Input;

/* All that the caller happens to have left in the machine, which an answer may not trust. */
typedef struct {
    uint8_t a, x, y, status, stack_pointer;
    int16_t fill; /* the byte in all unset memory, or below 0 to choose a pattern */
    int pin_count;
    struct {
        uint16_t address;
        uint8_t value;
    } pins[ENTRY_MAX_PINS]; /* exceptions to the fill */
} EntryState;

/* One call of the routine. Plain data: copy it freely. */
typedef struct {
    int constants;                       /* which set of constants */
    int32_t values[CONTRACT_MAX_INPUTS]; /* in the order of contract_inputs() */
    EntryState entry;
} Case;

typedef struct Contract Contract;

/* Reads the contract's sections of `file`, scenarios included, and marks them as used. Returns
 * NULL, with errors in `diagnostics`, when it is refused. The result does not refer to `file`.
 * Faults that take a sweep to find, such as an empty group, are check_contract()'s to report. */
Contract *contract_parse(IniFile *file, Diagnostics *diagnostics);
void contract_free(Contract *contract);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contract, contract_free)

/* The routine's symbol. It may be NULL for a contract that has only scenarios. */
const char *contract_entry(const Contract *contract);

/* False for a contract that has only scenarios: nothing below that takes a Case applies to it. */
bool contract_has_cases(const Contract *contract);

/* NULL when it has none. See scenario.h. */
const struct ScenarioSet *contract_scenarios(const Contract *contract);

/* SHA-256, in hex, of all that decides a verdict: titles, tasks and hints are left out. */
const char *contract_hash(const Contract *contract);

int contract_max_score(const Contract *contract);

/* Whether some output has no formula, so that grading takes the solution. */
bool contract_needs_solution(const Contract *contract);

bool contract_has_group(const Contract *contract, const char *id);

const Variable *contract_variables(const Contract *contract, size_t *count);

/* The swept inputs, in declared order. Only their ranges differ between sets of constants. */
const Input *contract_inputs(const Contract *contract, int constants, size_t *count);

/* The contract's [examples]. */
const Case *contract_examples(const Contract *contract, size_t *count);

/* The first example, or else each input at its first value; with the usual entry state. */
Case case_first(const Contract *contract);

/* Reads text such as "player_x=1 buttons=Left+Up C=1 $0004=$FF". An input that is not named is at
 * its first value. A register, flag or address that is not an input sets the entry state, and
 * `constants=NAME` picks a set. Returns false, with an error at `span`, for an illegal case. */
bool case_parse(const Contract *contract, const char *text, Span span, Case *result,
                Diagnostics *diagnostics);

/* The text that case_parse() reads back as this case. The caller frees it. */
char *case_format(const Contract *contract, const Case *which);

/* A value as the contract shows it: "254", "-2", "$01FF", "Left+Up". The caller frees it. */
char *variable_format(const Variable *variable, int32_t value);
