/* Goes through a scenario's steps. */
#include "engine/check/scenario_run.h"

#include <glib/gi18n-lib.h>

static const ScenarioStep *step_at(const Run *run, guint index) {
    return &g_array_index(run->scenario->steps, ScenarioStep, index);
}

static void bind(Run *run, const ScenarioStep *step, int64_t value) {
    run->state.values[step->name] = value;
    run->state.bound[step->name] = true;
}

/* The run's index counts through the `for` steps' values, the last step's fastest. */
static int64_t value_of_for(const Run *run, guint index) {
    int rest = run->index;
    for (guint later = index + 1; later < run->scenario->steps->len; later++)
        if (step_at(run, later)->kind == STEP_FOR)
            rest /= step_at(run, later)->values->len;
    const GArray *values = step_at(run, index)->values;
    return g_array_index(values, int64_t, rest % values->len);
}

static bool fail_too_often(Run *run, const ScenarioStep *step) {
    return run_fail(run, "scenario", -1, _("Line %d of the scenario repeats too often."),
                    step->span.line);
}

static bool run_loop(Run *run, guint index) {
    const ScenarioStep *step = step_at(run, index);
    for (guint i = 0; i < step->ranges->len; i++) {
        const ValueRange *range = &g_array_index(step->ranges, ValueRange, i);
        int64_t low = run_value(run, range->low);
        int64_t high = range->high ? run_value(run, range->high) : low;
        if (low <= high &&
            (uint64_t)high - low >= (uint64_t)(SCENARIO_MAX_TURNS - run->state.turns))
            return fail_too_often(run, step);
        for (uint64_t done = 0; low <= high && done <= (uint64_t)high - low; done++) {
            bind(run, step, low + done);
            if (++run->state.turns > SCENARIO_MAX_TURNS)
                return fail_too_often(run, step);
            if (request_cancelled(run->request) || !run_steps(run, index + 1, step->partner))
                return false;
        }
    }
    run->state.bound[step->name] = false;
    return true;
}

static bool run_set(Run *run, const Formula *place, int64_t value) {
    int64_t index = place->left ? run_value(run, place->left) : 0;
    return probe_write(&run->probe, place->name, place->left ? &index : NULL, value) ||
           run_fail(run, "symbol", -1,
                    _("`%s` must be a variable in RAM: reserve it in ZEROPAGE or BSS."),
                    place->name);
}

static bool run_pad(Run *run, const ScenarioStep *step) {
    int64_t pad = run_value(run, step->target);
    if (pad < 1 || pad > NES_PADS)
        return run_fail(run, "scenario", -1,
                        _("Line %d of the scenario names a pad that is not 1 to 4."),
                        step->span.line);
    run->in_pad = true;
    nes_set_pad(run->probe.nes, pad - 1, run_value(run, step->value));
    run->in_pad = false;
    return true;
}

static bool run_edit(Run *run, const ScenarioStep *step) {
    Nes *nes = run->probe.nes;
    run->edited = true;
    switch (step->kind) {
    case STEP_SET: return run_set(run, step->target, run_value(run, step->value));
    case STEP_PAD: return run_pad(run, step);
    case STEP_WRITE:
        stage_write(nes, run_value(run, step->target), run_value(run, step->value));
        return true;
    case STEP_FOUR_SCORE: nes_set_four_score(nes, run_value(run, step->value)); return true;
    default:
        nes_reset(nes);
        run->state.in_nmi = false;
        return true;
    }
}

static bool run_counted(Run *run, const ScenarioStep *step, bool (*go)(Run *, int64_t), int most) {
    int64_t count = run_value(run, step->value);
    return count > most ? fail_too_often(run, step) : go(run, count);
}

static bool run_step(Run *run, guint index) {
    const ScenarioStep *step = step_at(run, index);
    switch (step->kind) {
    case STEP_FOR: bind(run, step, value_of_for(run, index)); return true;
    case STEP_REPEAT: return run_loop(run, index);
    case STEP_LET: bind(run, step, run_value(run, step->value)); return true;
    case STEP_CALL:
    case STEP_INTERRUPT:
        return run_call(run, step->text, run_value(run, step->value), step->kind == STEP_INTERRUPT);
    case STEP_WAIT: return run_wait(run, step);
    case STEP_FRAMES: return run_counted(run, step, run_frames, SCENARIO_MAX_FRAMES);
    case STEP_INSTRUCTIONS: return run_counted(run, step, run_instructions, SCENARIO_MAX_CYCLES);
    case STEP_EXPECT:
    case STEP_ALWAYS: return run_value(run, step->value) || run_fail_condition(run, step);
    default: return run_edit(run, step);
    }
}

bool run_steps(Run *run, guint first, guint end) {
    for (guint i = first; i < end; i++) {
        run->state.reached = MAX(run->state.reached, i);
        if (!run_step(run, i))
            return false;
        if (step_at(run, i)->kind == STEP_REPEAT)
            i = step_at(run, i)->partner;
    }
    return true;
}

bool run_check_always(Run *run) {
    for (guint i = 0; i < run->state.reached; i++)
        if (step_at(run, i)->kind == STEP_ALWAYS && !run_step(run, i))
            return false;
    return true;
}
