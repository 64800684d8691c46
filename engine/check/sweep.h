/* Runs the batches of a plan on all cores, and counts. The order in which threads take them cannot
 * change the result: it is made of sums, and of least elements. */
#pragma once

#include "engine/check/job.h"

/* Orders failures from the simplest: by buttons held, set of constants, declared order of the
 * inputs, and entry state. */
typedef uint64_t Rank;
#define NO_FAILURE UINT64_MAX

typedef struct {
    uint64_t cases, failed;
    Rank rank; /* of `simplest`, which is set when any failed */
    Case simplest;
} Count;

typedef struct {
    Count all, groups[MAX_GROUPS], subsets[MAX_SUBSETS];
    Count uncovered;      /* the cases with an output in no group, as failures */
    Count solution_broke; /* the cases in which the solution broke a rule */
    uint64_t runaway_work;
    int min_cycles, max_cycles;
    bool in_doubt; /* some batch is */
} Tally;

void tally_init(Tally *tally);
void tally_add(Tally *tally, const Tally *more);

/* What a sweep noted of each position of its plan. */
enum { BATCH_FAILED = 1, BATCH_IN_DOUBT = 2 };

typedef struct {
    const Job *job;
    const Plan *plan;
    bool reports_progress;

    /* Results. The tally is started afresh. Each of the others may be NULL. */
    Tally *tally;
    uint8_t *marks; /* BATCH_ bits for each position */
    uint8_t *seen;  /* gains SEEN_ bits for each address */
} Sweep;

void sweep_run(const Sweep *sweep);

/* Called with each run of a batch in which some lane failed. */
typedef void (*FailureVisitor)(void *data, const Batch *batch, const LaneOutcome *outcome,
                               int state);

/* Runs a loaded batch in each entry state that may matter. Returns the lanes that may yet fail
 * differently in another. `outcome` is left as the last run's. */
LaneSet sweep_batch(const Job *job, Bench *bench, const Batch *batch, LaneOutcome *outcome,
                    FailureVisitor visit, void *data);

Rank rank_of(const Job *job, const Batch *batch, uint64_t position, int lane, int state);
Case ranked_case(const Job *job, const Plan *plan, Rank rank);
