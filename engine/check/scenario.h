/* Scenarios: scripts that run an answer on the whole console and judge what it does.
 * docs/scenarios.md describes the format. */
#pragma once

#include "engine/asm/asm.h"
#include "engine/base/ini_file.h"

/* The [scenarios] and [scenario ID] sections of one exercise. It never changes, so threads may
 * share it. */
typedef struct ScenarioSet ScenarioSet;

/* What a scenario is worth, as a group of the verdict. */
typedef struct {
    const char *id, *title;
    int points;
    Span span;
} ScenarioInfo;

/* Reads the sections and marks them as used. Returns NULL when the file has none, and when it adds
 * an error to `diagnostics`. The result does not refer to `file`. */
ScenarioSet *scenarios_parse(IniFile *file, Diagnostics *diagnostics);
ScenarioSet *scenarios_ref(ScenarioSet *set);
void scenarios_unref(ScenarioSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenarioSet, scenarios_unref)

/* A NULL set has no scenarios. */
size_t scenarios_count(const ScenarioSet *set);
const ScenarioInfo *scenarios_info(const ScenarioSet *set, size_t index);

/* The harness's path as the exercise spells it, or NULL. */
const char *scenarios_harness(const ScenarioSet *set);

/* One run of one scenario, with all that it takes to make it again: see scenario_replay.h. */
typedef struct ScenarioRun ScenarioRun;
ScenarioRun *scenario_run_ref(ScenarioRun *run);
void scenario_run_unref(ScenarioRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenarioRun, scenario_run_unref)

typedef struct {
    const ScenarioInfo *info;
    uint64_t runs, failed; /* a run is one value of each `for`; it is made on both RAM fills */
    bool stopped_early;    /* runaway code ended the scenario, so `failed` is a lower bound */
    ScenarioRun *run;      /* the first that failed, or else the first */

    /* Of the first failure; NULL and 0 after a pass. */
    const char *fault; /* a stable name: "expect", "timeout", "keeps", "stack", "crash", "misuse" */
    char *reason;      /* whole sentences, with the values of the run */
    char **hints;      /* the ladder, filled in for this failure */
    Span span;         /* the line of the answer most to blame, where there is one */
} ScenarioResult;

typedef struct {
    Program *program; /* the answer alone, without the harness */
    ScenarioResult *results;
    size_t count;
    uint64_t least_cycles, most_cycles; /* of any `call` or `interrupt`; 0 where there is none */
    ScenarioSet *set;
} ScenarioReport;

/* Builds the answer, which is the one source of `build`, and runs every scenario. The harness is
 * looked for beside the exercise's file. Returns NULL when `diagnostics` got an error (the answer
 * does not assemble, or lacks a name that a scenario needs), and when `build->cancel` is set. */
ScenarioReport *scenarios_run(ScenarioSet *set, const AsmOptions *build, Diagnostics *diagnostics);
void scenario_report_free(ScenarioReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenarioReport, scenario_report_free)
