/* A parsed scenario. For the scenario_*.c files only. */
#pragma once

#include "engine/check/probe.h"
#include "engine/check/scenario.h"

enum {
    SCENARIO_MAX_RUNS = 65536,
    SCENARIO_MAX_NAMES = 32,
    SCENARIO_MAX_FRAMES = 100000,    /* in one step */
    SCENARIO_MAX_CYCLES = 100000000, /* in one call; and the instructions in one step */
    SCENARIO_MAX_TURNS = 1000000,    /* of all the loops in one run */
};

typedef enum {
    STEP_FOR,    /* name, values */
    STEP_REPEAT, /* name, values or bounds, partner */
    STEP_END,    /* partner */
    STEP_LET,    /* name, value */
    STEP_SET,    /* target, value */
    STEP_WRITE,  /* target, value */
    STEP_PAD,    /* target, value */
    STEP_FOUR_SCORE,
    STEP_RESET,
    STEP_CALL,
    STEP_INTERRUPT,
    STEP_WAIT, /* value, frames */
    STEP_FRAMES,
    STEP_INSTRUCTIONS,
    STEP_EXPECT,
    STEP_ALWAYS,
} StepKind;

/* `low..high`, or just `low`. */
typedef struct {
    Formula *low, *high;
} ValueRange;

typedef struct {
    StepKind kind;
    Span span;
    char *text; /* the value as written */
    Formula *target, *value;
    char *message; /* its `else`, or NULL */
    int frames;

    int name;       /* an index into Scenario.names */
    GArray *ranges; /* of ValueRange */
    GArray *values; /* of int64_t: a `for`'s, which are constants */
    guint partner;  /* the index of the step at the loop's other end */
} ScenarioStep;

/* A name that `for`, `repeat` or `let` gives a value. */
typedef struct {
    char *name;
    Variable look;   /* only its width, sign and display */
    bool tells_runs; /* a failure's first words give its value */
} ScenarioName;

typedef struct {
    char *id, *title;
    int points;
    GPtrArray *hints; /* of message templates */
    bool power_on;
    char *keeps;      /* of the letters A, X and Y */
    int limit;        /* cycles */
    uint32_t allowed; /* a bit for each NesMisuseKind */
    bool needs_picture, counts_reads;

    GArray *steps; /* of ScenarioStep */
    ScenarioName names[SCENARIO_MAX_NAMES];
    int name_count;
    int runs;
} Scenario;

struct ScenarioSet {
    char *path;           /* of the exercise's file */
    char *harness;        /* a path, or NULL */
    GPtrArray *scenarios; /* of Scenario */
    GPtrArray *needed;    /* the names that the answer or the harness must define */
};

/* The index of a scenario's own name, or -1. */
int scenario_find_name(const Scenario *scenario, const char *name);

/* Whether the name is one of the things that a run measures, such as `cycles` or `reads[a]`. */
bool scenario_has_meter(const char *name, bool indexed);

/* Sets `look` by a word such as "hex"; false for an unknown word. */
bool scenario_look_parse(const char *word, Variable *look);

/* Replaces each {EXPR} or {EXPR:look} in a message with what `fill` returns, which it frees; `look`
 * is NULL where there is none. Returns NULL if `fill` did. The caller frees the result. */
char *scenario_message_fill(const char *message,
                            char *(*fill)(void *data, const char *expression, const char *look),
                            void *data);
