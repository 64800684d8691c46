/* The result of grading, as plain data. A Verdict owns all that it points to, and its strings are
 * in the user's language. Once it is handed on, nothing changes it, so threads may share it. */
#pragma once

#include "engine/asm/program.h"
#include "engine/check/contract.h"

/* VERDICT_ERROR: nothing could be run, and `diagnostics` says why. */
typedef enum { VERDICT_PASS, VERDICT_FAIL, VERDICT_ERROR } VerdictKind;

typedef struct {
    char *name; /* an element of a buffer is "oam[4]" */
    int64_t value;
    char *text; /* the value as the contract shows it */
} NamedValue;

typedef struct {
    char *reason; /* "at x = 0 with Left held: wanted 0, got 254" */

    /* Static, stable ids. The fault is the rule that broke, such as "wrong-output" or
     * "stray-write"; the mistake, or NULL, is its recognised cause, such as "carry-replaced". */
    const char *fault, *mistake;
    char *explanation; /* the mistake in whole sentences, or NULL */
    char *file;        /* the line of the mistake, or else of the fault; NULL and 0 for none */
    int line;

    /* Arrays of NamedValue, never NULL. `expected` and `actual` pair up, and hold what is wrong.
     * `witness` holds what the failure needs of the entry state, such as C = 1. */
    GArray *inputs, *expected, *actual, *witness;

    bool has_case; /* whether `which` is set: it is not for a scenario, a budget or a quiz */
    Case which;
    char *scenario; /* the id of the scenario that failed, or NULL */
    int run;        /* which of that scenario's runs */
} Counterexample;

typedef struct {
    char *id, *title;
    uint64_t cases, failed;
    int score, max_score;
    bool passed;                    /* it was tried to its end, and nothing failed */
    bool optional;                  /* a challenge: failing it does not fail the answer */
    char *note;                     /* why a group with no failing case has no points, or NULL */
    Counterexample *counterexample; /* the simplest, or NULL */
    GPtrArray *hints;               /* of strings, gentlest first; filled in when it failed */
} GroupResult;

enum { MAP_FAILS = 1, MAP_BEHIND = 2, MAP_ILLEGAL = 4 };

typedef struct {
    char *label;
    int input; /* an index into Case.values, or -1 for the y axis of a map with one row */
    int32_t low;
    int size; /* cell n stands for the value low + n */
} MapAxis;

/* Which positions fail. Cell (column, row) is at index row * x.size + column. */
typedef struct {
    MapAxis x, y;
    char *caption;      /* what the picture holds fixed, such as "scroll_pos = 0"; or NULL */
    char *behind_label; /* what MAP_BEHIND marks, such as "Pipes"; or NULL */
    uint8_t *cells;     /* MAP_ bits */

    /* For failure_map_case(). */
    Case base;
    GArray *failures;
    uint32_t *failure_of_cell;
} FailureMap;

/* A branch that went only one way, or an instruction that never ran. */
typedef enum { GAP_NEVER_TAKEN, GAP_ALWAYS_TAKEN, GAP_NEVER_RUN } GapKind;

typedef struct {
    GapKind kind;
    uint16_t address;
    Span span; /* its file name belongs to the verdict's program */
} CoverageGap;

/* A part of the domain that the contract wants a figure for. */
typedef struct {
    char *id, *title;
    uint64_t cases, failed;
} SubsetResult;

typedef struct {
    VerdictKind kind;
    bool exhaustive;    /* every legal input was run; if not, say "sampled", never "all" */
    bool stopped_early; /* runaway code: the counts are of the cases that were tried */
    uint64_t cases, failed;
    int score, max_score;
    int bytes, min_cycles, max_cycles; /* the cycles include the rts; 0 when no call returned */

    GPtrArray *groups;                    /* of GroupResult */
    const Counterexample *counterexample; /* the simplest of the groups', or NULL */
    Diagnostics *diagnostics;
    Program *program; /* under the first set of constants; NULL when it does not assemble */
    FailureMap *map;  /* NULL unless it was asked for, a case failed, and there are axes */

    GArray *gaps; /* of CoverageGap, by address; of unreached code, only where it starts */
    int branch_ways, branch_ways_run; /* two for each branch that the routine can reach */

    /* For the audit record. */
    char *source_hash, *contract_hash;
    char *solution_hash;  /* NULL unless the solution was the oracle */
    GPtrArray *domain;    /* of strings such as "player_x = 0..248" */
    GPtrArray *subsets;   /* of SubsetResult */
    GPtrArray *checked;   /* of sentences: the rules that were held */
    GPtrArray *unchecked; /* of sentences: what this verdict says nothing about */
} Verdict;

/* An empty verdict. Add groups or an error to it, and then settle it. */
Verdict *verdict_new(void);
Verdict *verdict_ref(Verdict *verdict);
void verdict_unref(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_unref)

/* Appends a group for the caller to fill in: its `cases` and `failed`, which it also adds to the
 * verdict's; `passed`; and, when it failed, its counterexample and hints. */
GroupResult *verdict_add_group(Verdict *verdict, const char *id, const char *title, int points);

/* Works out the kind, each score and, unless it is set, the counterexample, from the groups and the
 * diagnostics. A group scores when it passed and has no note. */
void verdict_settle(Verdict *verdict);

/* NULL when there is none. */
const GroupResult *verdict_group(const Verdict *verdict, const char *id);

/* "pass", "fail" or "error". Scripts match these, so they are never translated. */
const char *verdict_kind_name(VerdictKind kind);

/* Takes over `reason`. `fault` is a static string. */
Counterexample *counterexample_new(const char *fault, char *reason);
void counterexample_free(Counterexample *counterexample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counterexample, counterexample_free)

/* An array of NamedValue, and a way to append to one that takes over `text`. */
GArray *named_values_new(void);
void named_values_add(GArray *values, const char *name, int64_t value, char *text);

/* The simplest failing case in a cell; or, where none fails, a case at that position. */
Case failure_map_case(const FailureMap *map, int column, int row);
