/* Scenarios: scripts that run an answer on the whole console and judge what it does.
 * docs/scenarios.md describes the format. */
#pragma once

#include "engine/check/check.h"
#include "engine/nes/nes.h"

/* The [scenarios] and [scenario ID] sections of one exercise. It never changes, so threads may
 * share it. Everywhere below, a NULL set is one with no scenarios. */
typedef struct ScenarioSet ScenarioSet;

/* Reads the sections and marks them as used. Returns NULL when the file has none, and when it adds
 * an error to `diagnostics`. The result does not refer to `file`. */
ScenarioSet *scenarios_parse(IniFile *file, Diagnostics *diagnostics);
void scenarios_free(ScenarioSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenarioSet, scenarios_free)

int scenarios_points(const ScenarioSet *set);
bool scenarios_has(const ScenarioSet *set, const char *id);

/* Of the scenario at `index`, or NULL past the last. */
const char *scenarios_title(const ScenarioSet *set, size_t index);
const char *scenarios_id(const ScenarioSet *set, size_t index);

/* Adds a group to the verdict for each scenario, and runs them unless the verdict has an error.
 * Where the verdict has no program yet, it gets the answer's, with the assembler's diagnostics, its
 * bytes and the cycles of its calls. The harness is read from beside the exercise's file. The
 * caller settles the verdict, or drops it if the request was cancelled. */
void scenarios_grade(const ScenarioSet *set, const CheckRequest *request, Verdict *verdict);

/* How a debugger follows one run. */
typedef struct {
    /* Once, first. The console and the program, which is the answer with its harness, are lent. */
    void (*begin)(void *data, const Nes *nes, Program *program);
    /* With each state that running the one before would not give, and at each vertical blank. */
    void (*state)(void *data, const Nes *nes, bool edited);
    void *data;
} ScenarioObserver;

/* Makes one run again on `nes`, whose cartridge it replaces, and leaves it at the failure or at the
 * end. `run` is a Counterexample's, or 0. `*failure`, which the caller frees, is NULL for a pass.
 * Returns false, with errors in `diagnostics`, when the answer cannot be run. */
bool scenario_replay(const ScenarioSet *set, const CheckRequest *request, const char *id, int run,
                     Nes *nes, const ScenarioObserver *observer, Counterexample **failure,
                     Diagnostics *diagnostics);
