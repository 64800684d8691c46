/* Finds a routine's boundaries: pairs of cases, one step of one input apart, between which a branch
 * goes the other way or a carry passes into a sum. It runs some thousands of seeded cases. */
#pragma once

#include "engine/check/condition.h"
#include "engine/check/replay.h"

typedef struct {
    uint16_t address; /* of the branch, or of the ADC or SBC that takes the carry */
    int input;        /* the one in which the cases differ */
    Case cases[2];
    int step;         /* of both runs: where they part */
    uint32_t outputs; /* a bit for each output that was seen to differ across it */

    /* When the branch is taken, or the carry is set, the first time that a run gets there. It is
     * exact if it was right for every case that was tried. */
    Condition condition;
    bool exact;
    int guard; /* a boundary that tests a bit, past which this one lies; or -1 */
    Condition guard_condition;
} Boundary;

typedef struct {
    Subject *subject;
    GArray *boundaries; /* of Boundary, by address */
    GArray *cases;      /* of Case: all that were tried and returned, the typical ones first */
    int max_cycles;
    Trial start; /* of the latest run */
} Exploration;

/* Returns NULL, with errors, when the request's answer cannot be run. The contract must outlast the
 * result. */
Exploration *explore_boundaries(const CheckRequest *request, Diagnostics *diagnostics);
void exploration_free(Exploration *exploration);

/* Runs one case, and leaves its entry state in `start`. NULL if it is illegal or does not return.
 */
Replay *exploration_run(Exploration *exploration, const Case *which);

/* Whether a step is a branch that is taken, or a sum that takes in a set carry. */
bool step_decides_yes(const ReplayStep *step);

/* The flag that such an instruction goes by, or PLACE_NOWHERE for any other. */
Place opcode_deciding_flag(const Opcode *opcode);
