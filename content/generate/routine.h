/* One routine on its way to being a lesson. The stages below fill it in, in this order; one that
 * returns false has added an error, or was cancelled. */
#pragma once

#include "content/generate/generate.h"
#include "content/generate/outline.h"
#include "engine/check/boundary.h"
#include "engine/check/survey.h"

/* A line of exercise.ini, which remembers the annotation that it came from. */
typedef struct {
    const char *section, *key, *value;
    Span span;
} Clause;

typedef struct {
    const char *id, *title, *points;
    const char *when, *outputs; /* each may be NULL */
    GPtrArray *hints;
    Span span;

    /* Of a group that was found, and not annotated. */
    Condition condition, guard;
    uint32_t output_bits;
    guint size; /* among the explored cases */
    Case example;
    bool has_example;
} CaseGroup;

/* A buffer whose bytes are made up, from the routine's `pattern` input. */
typedef struct {
    const char *name;
    int low, high;
    bool ends_with_zero;
} MadeUp;

/* The patterns in which each made-up byte is at an end of its range. */
enum { PATTERN_LOWEST = 4, PATTERN_HIGHEST = 5 };

typedef struct {
    Pool *pool;
    Pool *runs; /* for what is large, and not needed once the lesson is written */
    const GenerateOptions *options;
    Generated *generated;
    Diagnostics *diagnostics;
    GRand *random;

    const char *name, *id, *title;
    const Excerpt *excerpt;
    const GPtrArray *preamble; /* the comment at the top of the file, for the first lesson */
    GPtrArray *notes;
    const Source *source; /* its solution.s */

    const Survey *survey;
    GPtrArray *clauses;  /* of Clause: the contract, but for its groups */
    GPtrArray *made_up;  /* of MadeUp */
    const char *pattern; /* the name of the input that they come from, if there are any */
    const Contract *contract;
    Exploration *exploration;
    GPtrArray *groups; /* of CaseGroup */
    Proof *proof;
    GPtrArray *exercises; /* their ids, in the lesson's order */
    const char *game;     /* the id of the game that it is a part of, or NULL */
} Routine;

bool routine_draft(Routine *routine);
bool routine_explore(Routine *routine);
bool routine_group(Routine *routine);
bool routine_prove(Routine *routine);
bool routine_write_exercises(Routine *routine);
void routine_write_lesson(Routine *routine);

/* Adds an error, and returns it for a `fix`. */
#define ROUTINE_REFUSE(routine, id, span, ...)                                                     \
    diagnostics_add((routine)->diagnostics, SEVERITY_ERROR, id, span, __VA_ARGS__)

/* Adds a clause, unless there is one with that section and key. Returns whether it did. */
bool routine_add_clause(Routine *routine, const char *section, const char *key, const char *value,
                        Span span);

/* The clause's value, or NULL. */
const char *routine_clause(const Routine *routine, const char *section, const char *key);

/* The index of that input, or -1. */
static inline int routine_pattern(const Routine *routine) {
    return routine->made_up->len ? contract_input(routine->contract, routine->pattern) : -1;
}

/* Whether a condition is about the pattern's number, which means nothing to a reader. */
static inline bool condition_is_on_pattern(const Routine *routine, const Condition *condition) {
    int pattern = routine_pattern(routine);
    return condition->kind && (condition->x == pattern ||
                               (condition->kind >= CONDITION_SAME && condition->y == pattern));
}

/* What sets one of a routine's code exercises apart from the rest. */
typedef struct {
    ExerciseKind kind;
    const char *id, *entry, *title, *task;
    const char *starter;
    const Verdict *verdict; /* of the starter: a group that it passes needs one that it fails */
    GPtrArray *hints;       /* in place of the groups' own; or NULL */
} Variant;

/* The text of exercise.ini. */
const char *routine_contract_text(const Routine *routine, const Variant *variant);

/* Grades a text whose routine has its own name. NULL when cancelled. */
Verdict *routine_grade(const Routine *routine, const char *answer);

/* The predict exercise. */
void routine_write_questions(Routine *routine);
