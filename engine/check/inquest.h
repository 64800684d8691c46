/* One case, looked at closely: what it did, why it failed, and the words for both. */
#pragma once

#include "engine/check/job.h"
#include "engine/check/replay.h"

enum { ANY_GROUP = -1 };

typedef struct {
    const Job *job;
    Case which;
    int group; /* whose outputs are looked at, or ANY_GROUP */

    Bench *bench; /* with the case's batch loaded */
    const Batch *batch;
    int lane;
    LaneOutcome outcome;
    int32_t *terms;
    Trial *start;
    Replay *replay;
    bool confirmed; /* the console's CPU ended where the lanes did */

    GArray *expected, *actual; /* of NamedValue, for every output that is not free */
    GArray *wrong;             /* indexes into those, of the group's wrong outputs */
    const Expectation *first_wrong;

    /* The parts of the entry state that reach the result, and those that change it. */
    Source suspects[MAX_KNOWN], witnesses[MAX_KNOWN];
    int suspect_count, witness_count;
} Inquest;

Inquest *inquest_new(const Job *job, const Case *which, int group);
void inquest_free(Inquest *inquest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inquest, inquest_free)

/* The lanes in which an outcome fails the inquest's group. */
LaneSet inquest_failures(const Inquest *inquest, const Batch *batch, const LaneOutcome *outcome);

/* What went wrong, apart from the case in which it did. */
typedef struct {
    const char *fault;
    char *text;
    int address; /* of the line to blame */
} Finding;

/* Of a case that fails. The caller frees its text, which names a wrong output if `needs_name`. */
Finding inquest_find_fault(const Inquest *inquest, bool needs_name);

/* The failure in words, with its line; or NULL when the case passes. */
Counterexample *inquest_describe(const Inquest *inquest);

/* The words for a right answer that is over a group's budget, in this case if it is of cycles. */
Counterexample *inquest_describe_budget(const Inquest *inquest, const Group *group);

/* The words for a case that passes, but has too many entry states to try. */
Counterexample *inquest_describe_unsettled(const Inquest *inquest);

/* Names the first use of a part of the entry state as the mistake. False when there is none. */
bool inquest_find_use_of_junk(const Inquest *inquest, Source source, Counterexample *failure);

/* Adds the mistake behind the failure, where one is recognised. It tries changes to the answer's
 * code, so no other thread may be running that. */
void inquest_find_mistake(Inquest *inquest, Counterexample *failure);

/* A hint with its names filled in, which the caller frees; or NULL for one that speaks of a wrong
 * value where there is none. */
char *inquest_fill_hint(const Inquest *inquest, const char *hint);

/* The hint for a Counterexample's `fault`, or NULL for a wrong output, which has its group's. */
const char *fault_hint(const char *fault);

/* Points a counterexample at the line that holds an address. */
void counterexample_place(Counterexample *failure, const Subject *subject, uint16_t address);

/* "temp", "table+3" or "$0412". The caller frees it. */
char *address_name(const Subject *subject, uint16_t address);
