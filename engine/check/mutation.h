/* Small faults put into a right answer on purpose: to measure a contract, and to make exercises. */
#pragma once

#include "engine/check/check.h"

typedef enum {
    MUTATION_DELETE,   /* an instruction is left out */
    MUTATION_SWAP,     /* it changes places with the next */
    MUTATION_MNEMONIC, /* it becomes a relative: CLC for SEC, BCC for BCS */
    MUTATION_NUMBER,   /* its immediate operand is off by one */
    MUTATION_HASH,     /* its `#` is left out */
} MutationKind;

typedef struct {
    MutationKind kind;
    int line; /* every line keeps its number; a swap also changes the next instruction's */
    char *before, *after; /* the statement on that line; `after` is "" for a deletion */
    GBytes *text;         /* the whole file */

    /* One that is not caught passed the full check: under this contract it is a right program. */
    bool caught;

    /* The share of the cases tried that fail, by which the subtle ones sort first. It is from the
     * sample of edges where that catches the mutant, and so overstates a fault at an edge. */
    double failing_share;
} Mutant;

/* Makes and grades every mutant of the instructions that the request's answer runs, in its own
 * file, leaving out those that do not assemble or give the same bytes as another. Returns an array
 * of Mutant by line, which the caller unrefs. Returns NULL when it is cancelled; and, with an
 * error, when the answer itself does not pass. Of a long routine it takes 150 instructions, evenly
 * spaced. Only cases are run, not scenarios or budgets. For a mutant's counterexample, give its
 * text to check_answer(). */
GPtrArray *check_mutants(const CheckRequest *request, Diagnostics *diagnostics);
