/* Learns what a routine reads, writes and keeps by running it, with no contract: the facts from
 * which to draft one.
 *
 * It makes some hundreds of seeded runs, so it can miss a rare path. Grading the routine under the
 * drafted contract is the proof: a missed input then fails as trust in the entry state. */
#pragma once

#include "engine/asm/program.h"
#include "engine/check/contract.h"

enum { SURVEY_MAX_ITEMS = 64 };

/* A register, a flag, a pad, or the bytes of RAM that go by one name. */
typedef struct {
    char *name; /* "A", "pad1", a symbol; or "$0200" where the code has no name for it */
    Place place;
    uint16_t address;
    int size; /* as declared, or else as far as it was used */

    bool written;    /* some run set it */
    bool changed;    /* some run left it other than it came; if not, it is kept */
    bool read_back;  /* some run read it after setting it, as it would a scratch variable */
    bool indexed;    /* it was reached through an index, as a buffer is */
    bool is_pointer; /* an address was taken from it, or from a copy of it */
    int reach;       /* of a pointer: the furthest offset used through it, plus 1 */
    bool writes_through;

    bool always_written; /* every run set all of it */
    bool varies;         /* the runs left it with more than one value */
    bool left_unused;    /* its last value often goes unused, as a result's does */

    /* Of a byte: the longest range of entry values with which the routine returned, and kept each
     * index inside its table, while all else was 1. */
    int low, high;

    /* A bit for each item whose final value was seen to depend on this one's entry value. Once the
     * outputs are chosen, the inputs are the items that affect one. What is written through a
     * pointer counts as the pointer's value. */
    uint64_t affects;
} SurveyItem;

typedef struct {
    /* A, X, Y, C, Z, N, V, pad1 and pad2, at the index of their Place; then RAM, by address. */
    SurveyItem items[SURVEY_MAX_ITEMS];
    int item_count;
    int runs, returned;        /* a run that indexes past a table, or never ends, is left out */
    int max_cycles, max_stack; /* of the runs that returned */
    uint16_t hardware;         /* a register other than a pad's that it used, or 0 */
} Survey;

/* `entry` is the routine's address. The caller frees the result. */
Survey *survey_routine(const Program *program, uint16_t entry);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* The bytes of data from a label to the next label, or to where the data ends. */
int program_label_extent(const Program *program, const ProgramSymbol *label);
