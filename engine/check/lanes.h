/* The lane interpreter: runs an answer on a batch of 256 cases at once, and judges each.
 *
 * It is compiled once for each instruction set, from the files in lanes/. The sets differ only in
 * how many lanes one machine instruction covers, so their results are the same. */
#pragma once

#include "engine/check/domain.h"
#include "engine/check/entry.h"
#include "engine/check/subject.h"

enum { MAX_KNOWN = SOURCE_END - SOURCE_A + ENTRY_MAX_PINS, MAX_FORKS = 6 };

/* A proving run takes more care to see junk cancel out, and covers both ways of a branch on junk.
 * It may be one that no entry state gives, so it can clear an answer, but not fail it. */
typedef enum {
    PROOF_NONE,
    PROOF_BY_SKIPPING, /* a branch over plain code is taken, and all that the code sets is junk */
    PROOF_BY_FORKING,  /* the nth such branch goes the way that bit n of `choices` says */
} Proof;

/* The state that a run starts in. */
typedef struct {
    EntryState entry;

    /* Whether to follow each bit of it, but for the `known` sources, through the run. */
    bool tracks;
    int known_count;
    Source known[MAX_KNOWN];

    Proof proof;
    uint32_t choices;
} Start;

static inline bool start_knows(const Start *start, Source source) {
    for (int i = 0; i < start->known_count; i++)
        if (start->known[i] == source)
            return true;
    return !start->tracks;
}

typedef enum {
    FAULT_NONE,
    FAULT_NOT_CODE, /* it came to an address that holds nothing that it may run */
    FAULT_TOO_SLOW,
    FAULT_STRAY_WRITE,
    FAULT_STACK_OVERFLOW,
    FAULT_STACK_UNDERFLOW,
    FAULT_STACK_UNBALANCED,
    FAULT_CHANGED_INPUT,
} Fault;

/* What the entry state may decide: anything, or only the kept registers, or only the nth output. */
enum { DOUBT_ALL, DOUBT_KEEPS, DOUBT_OUTPUT };

typedef struct {
    LaneSet lanes;
    Source blame; /* one of the sources behind it */
} Doubt;

/* Returns whether there are any `lanes`. */
static inline bool doubt_add(Doubt *doubt, LaneSet lanes, Source blame) {
    if (!lanes_any(doubt->lanes))
        doubt->blame = blame;
    doubt->lanes = lanes_or(doubt->lanes, lanes);
    return lanes_any(lanes);
}

typedef struct {
    LaneSet broke;              /* a rule other than `keeps` */
    LaneSet lost;               /* a kept register */
    LaneSet wrong[MAX_OUTPUTS]; /* in the lanes that broke no rule */
    LaneSet failed;             /* any of those */

    Doubt doubts[DOUBT_OUTPUT + MAX_OUTPUTS];
    LaneSet unsure; /* in any of those: the others end the same way whatever the entry state is */
    int forks;

    LaneSet solution_broke;
    bool runaway;
    uint32_t work; /* about how long it took, in instructions */

    /* These are exact only in a run of one lane. */
    Fault fault;
    uint16_t fault_address;
    uint32_t steps;
} LaneOutcome;

/* What the contract says of a batch. */
typedef struct {
    LaneSet legal, behind, subsets[MAX_SUBSETS];
    LaneSet takes[MAX_GROUPS][MAX_OUTPUTS]; /* the cases whose output each group has */
    LaneSet members[MAX_GROUPS];
    LaneSet uncovered; /* legal, but with an output in no group */
    int legal_count, member_counts[MAX_GROUPS];
    const int32_t *inputs[CONTRACT_MAX_INPUTS]; /* a value for each lane; NULL for one in all */
    int32_t shared_inputs[CONTRACT_MAX_INPUTS];
} Batch;

static inline int32_t batch_input(const Batch *batch, int input, int lane) {
    return batch->inputs[input] ? batch->inputs[input][lane] : batch->shared_inputs[input];
}

enum { SEEN_RUN = 1, SEEN_TAKEN = 2, SEEN_NOT_TAKEN = 4 };

/* What a bench has seen in all its runs. */
typedef struct {
    int min_cycles, max_cycles; /* of the calls that returned; G_MAXINT and 0 before any */
    uint8_t seen[ADDRESSES];    /* SEEN_ bits */
} Sightings;

/* One thread's machines and formula values. */
typedef struct Bench Bench;

typedef struct {
    /* Without an answer, the bench can only load. The solution is for where it is the oracle. */
    Bench *(*open)(const Contract *contract, const Model *model, const Subject *answer,
                   const Subject *solution);
    void (*close)(Bench *bench);

    /* The result lasts until the next load. Neighbouring batches are the cheapest. */
    const Batch *(*load)(Bench *bench, uint64_t batch);

    /* Runs some legal lanes of the loaded batch. */
    void (*run)(Bench *bench, LaneSet lanes, const Start *start, LaneOutcome *outcome);

    /* After a run: the bits of an output as the answer, or else the solution, left them. `known`
     * gets those that do not depend on the entry state, as far as the run followed it. */
    int32_t (*output)(Bench *bench, bool of_solution, const Expectation *expectation, int lane,
                      int32_t *known);

    const Sightings *(*sightings)(const Bench *bench);
} Kernel;

extern const Kernel kernel_portable, kernel_avx2, kernel_avx512;

/* The set must be available. */
const Kernel *kernel_for(InstructionSet set);
