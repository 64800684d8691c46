/* The grading of an answer's cases: one round for each of the contract's sets of constants. */
#pragma once

#include "engine/check/witness.h"

typedef struct {
    Job job;
    Plan plan;
    Tally tally;
    uint8_t *marks;
} Round;

typedef struct {
    const CheckRequest *request;
    const Contract *contract;
    Round rounds[MAX_CONSTANT_SETS];
    Tally total;
    uint8_t seen[ADDRESSES];
    bool stopped_early;
    Unsettled unsettled;
} Grading;

/* Assembles the answer. Returns NULL when it is cancelled or adds an error. `*program`, unless
 * `program` is NULL, gets a reference to the answer whenever it assembles. */
Grading *grading_new(const CheckRequest *request, Program **program, Diagnostics *diagnostics);
void grading_free(Grading *grading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grading, grading_free)

/* Runs the examples, the edges and a small sample, and leaves their tally in `total`. */
void grading_glance(Grading *grading);

/* The same on a larger sample, unless a glance has spent long enough on cases that run away. */
void grading_probe(Grading *grading);

/* After the probe: runs every case, unless that showed the answer to run away in too many, and
 * settles what depends on the entry state. */
void grading_sweep(Grading *grading);

/* After the sweep: whether no case fails in any entry state. */
static inline bool grading_passed(const Grading *grading) {
    return !grading->total.all.failed && !grading->unsettled.groups;
}

/* After the sweep of an answer that passed: the cases that take more than `cycles`. Adds the groups
 * for which that cannot be told to `*unsettled`. */
Count grading_count_slower(Grading *grading, int cycles, Unsettled *unsettled);

/* Adds an error for each fault of the contract that the sweep showed. */
void grading_check_contract(const Grading *grading, Diagnostics *diagnostics);

static inline Sweep round_sweep(Round *round) {
    return (Sweep){&round->job, &round->plan, .tally = &round->tally, .marks = round->marks};
}
