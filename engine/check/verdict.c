#include "engine/check/verdict.h"

static void named_value_clear(void *data) {
    NamedValue *value = data;
    g_free(value->name);
    g_free(value->text);
}

GArray *named_values_new(void) {
    GArray *values = g_array_new(false, false, sizeof(NamedValue));
    g_array_set_clear_func(values, named_value_clear);
    return values;
}

void named_values_add(GArray *values, const char *name, int64_t value, char *text) {
    g_array_append_vals(values, &(NamedValue){g_strdup(name), value, text}, 1);
}

Counterexample *counterexample_new(const char *fault, char *reason) {
    Counterexample *counterexample = g_new(Counterexample, 1);
    *counterexample = (Counterexample){
        .reason = reason,
        .fault = fault,
        .inputs = named_values_new(),
        .expected = named_values_new(),
        .actual = named_values_new(),
        .witness = named_values_new(),
    };
    return counterexample;
}

void counterexample_free(Counterexample *counterexample) {
    if (!counterexample)
        return;
    g_free(counterexample->reason);
    g_free(counterexample->explanation);
    g_free(counterexample->file);
    g_free(counterexample->scenario);
    g_array_unref(counterexample->inputs);
    g_array_unref(counterexample->expected);
    g_array_unref(counterexample->actual);
    g_array_unref(counterexample->witness);
    g_free(counterexample);
}

static void group_free(void *data) {
    GroupResult *group = data;
    g_free(group->id);
    g_free(group->title);
    g_free(group->note);
    counterexample_free(group->counterexample);
    g_ptr_array_unref(group->hints);
    g_free(group);
}

static void subset_free(void *data) {
    SubsetResult *subset = data;
    g_free(subset->id);
    g_free(subset->title);
    g_free(subset);
}

static void map_free(FailureMap *map) {
    g_free(map->x.label);
    g_free(map->y.label);
    g_free(map->caption);
    g_free(map->behind_label);
    g_free(map->cells);
    g_array_unref(map->failures);
    g_free(map->failure_of_cell);
    g_free(map);
}

Case failure_map_case(const FailureMap *map, int column, int row) {
    g_assert(column >= 0 && column < map->x.size && row >= 0 && row < map->y.size);
    size_t cell = (size_t)row * map->x.size + column;
    Case which = map->cells[cell] & MAP_FAILS
                     ? g_array_index(map->failures, Case, map->failure_of_cell[cell])
                     : map->base;
    which.values[map->x.input] = map->x.low + column;
    if (map->y.input >= 0)
        which.values[map->y.input] = map->y.low + row;
    return which;
}

Verdict *verdict_new(void) {
    Verdict *verdict = g_atomic_rc_box_new(Verdict);
    *verdict = (Verdict){
        .groups = g_ptr_array_new_with_free_func(group_free),
        .diagnostics = diagnostics_new(),
        .gaps = g_array_new(false, false, sizeof(CoverageGap)),
        .domain = g_ptr_array_new_with_free_func(g_free),
        .subsets = g_ptr_array_new_with_free_func(subset_free),
        .checked = g_ptr_array_new_with_free_func(g_free),
        .unchecked = g_ptr_array_new_with_free_func(g_free),
    };
    return verdict;
}

Verdict *verdict_ref(Verdict *verdict) {
    return g_atomic_rc_box_acquire(verdict);
}

static void verdict_clear(void *data) {
    Verdict *verdict = data;
    g_ptr_array_unref(verdict->groups);
    g_ptr_array_unref(verdict->diagnostics);
    g_clear_pointer(&verdict->program, program_unref);
    g_clear_pointer(&verdict->map, map_free);
    g_array_unref(verdict->gaps);
    g_free(verdict->source_hash);
    g_free(verdict->contract_hash);
    g_free(verdict->solution_hash);
    g_ptr_array_unref(verdict->domain);
    g_ptr_array_unref(verdict->subsets);
    g_ptr_array_unref(verdict->checked);
    g_ptr_array_unref(verdict->unchecked);
}

void verdict_unref(Verdict *verdict) {
    g_atomic_rc_box_release_full(verdict, verdict_clear);
}

GroupResult *verdict_add_group(Verdict *verdict, const char *id, const char *title, int points) {
    GroupResult *group = g_new(GroupResult, 1);
    *group = (GroupResult){
        .id = g_strdup(id),
        .title = g_strdup(title),
        .max_score = points,
        .hints = g_ptr_array_new_with_free_func(g_free),
    };
    g_ptr_array_add(verdict->groups, group);
    return group;
}

void verdict_settle(Verdict *verdict) {
    bool ran = !diagnostics_first_error(verdict->diagnostics);
    verdict->kind = ran ? VERDICT_PASS : VERDICT_ERROR;
    verdict->score = verdict->max_score = 0;
    for (guint i = 0; i < verdict->groups->len; i++) {
        GroupResult *group = verdict->groups->pdata[i];
        group->score = ran && group->passed && !group->note ? group->max_score : 0;
        verdict->score += group->score;
        verdict->max_score += group->max_score;
        if (!ran || group->passed || group->optional)
            continue;
        verdict->kind = VERDICT_FAIL;
        if (!verdict->counterexample)
            verdict->counterexample = group->counterexample;
    }
}

const GroupResult *verdict_group(const Verdict *verdict, const char *id) {
    for (guint i = 0; i < verdict->groups->len; i++) {
        const GroupResult *group = verdict->groups->pdata[i];
        if (g_str_equal(group->id, id))
            return group;
    }
    return NULL;
}

const char *verdict_kind_name(VerdictKind kind) {
    return (const char *[]){"pass", "fail", "error"}[kind];
}
