/* The grading of one answer under one set of constants, and a way to share it among threads. */
#pragma once

#include "engine/check/lanes.h"

enum { MAX_STATES = 16 };

typedef struct {
    const CheckRequest *request;
    const Contract *contract;
    const Model *model;
    const Kernel *kernel;
    int constants;
    Domain domain;
    Subject *answer, *solution; /* either may be NULL */

    /* The entry states to try where an answer seems to depend on it: the usual ones, and then
     * those that were found to break it. */
    EntryState states[MAX_STATES];
    int state_count;
    bool tries_other_states; /* if not, only the first is */
} Job;

/* A job with no answer, which can only evaluate the contract. */
Job job_for_contract(const CheckRequest *request, int constants);

/* Returns false when it is cancelled, or adds an error. `*program`, unless `program` is NULL, gets
 * a reference to the answer whenever it assembles. */
bool job_init(Job *job, const CheckRequest *request, int constants, Program **program,
              Diagnostics *diagnostics);
void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

Bench *job_open_bench(const Job *job);

Case job_case(const Job *job, uint64_t batch, int lane, const EntryState *entry);

/* The lanes in which an outcome fails a group. */
LaneSet job_group_failures(const Job *job, const Batch *batch, const LaneOutcome *outcome,
                           int group);

/* Adds the lanes in which the entry state may decide a group to `doubt`. False if there are none.
 */
bool job_group_doubt(const Job *job, const Batch *batch, const LaneOutcome *outcome, int group,
                     Doubt *doubt);

/* Work that is split into positions, each of which stands alone. */
typedef struct {
    const Job *job;
    uint64_t count;
    uint64_t chunk; /* the positions that a thread takes at a time */

    /* `begin` makes a thread's state, and `end` is given it back on the caller's thread. */
    void *(*begin)(void *data);
    void (*work)(void *state, Bench *bench, uint64_t position);
    void (*end)(void *data, void *state, const Bench *bench);
    void *data;
    bool reports_progress;
} Shared;

/* Returns when all positions are done, or soon after the request is cancelled. */
void job_share(const Shared *shared);
