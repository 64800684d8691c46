/* Divides a routine's cases into groups: as its author does, or else at its boundaries. */
#include "content/generate/words.h"

#include <glib/gi18n-lib.h>

enum { MOST_GROUPS = 10, FEW_GROUPS = 2 };

static const Case *explored(const Routine *routine, guint index) {
    return &g_array_index(routine->exploration->cases, Case, index);
}

static bool has_id(const Routine *routine, const char *id) {
    FOR_EACH (const CaseGroup, group, routine->groups)
        if (g_strcmp0(group->id, id) == 0)
            return true;
    return false;
}

static CaseGroup *add_group(Routine *routine, const char *name, const char *title) {
    Pool *pool = routine->pool;
    const char *stem = *words_id(pool, name) ? words_id(pool, name) : "group", *id = stem;
    for (int n = 2; has_id(routine, id); n++)
        id = pool_print(pool, "%s-%d", stem, n);
    CaseGroup *group = POOL_NEW(pool, CaseGroup);
    *group = (CaseGroup){id, title, .hints = pool_list(pool), .span = routine->excerpt->span};
    list_add(routine->groups, group);
    return group;
}

/* Returns the hints that stand above every group. */
static GPtrArray *read_groups(Routine *routine) {
    Pool *pool = routine->pool;
    GPtrArray *shared = pool_list(pool);
    CaseGroup *group = NULL;
    FOR_EACH (const Note, note, routine->notes) {
        if (g_str_equal(note->key, "group")) {
            const char *title = pool_replace(pool, "\\s*:[^:]*$", note->value, "");
            group = add_group(routine, title, title);
            group->when = pool_match(pool, ":\\s*([^:]+)$", note->value);
            group->span = note->span;
        } else if (g_str_equal(note->key, "hint")) {
            list_add(group ? group->hints : shared, note->value);
        } else if (g_str_equal(note->key, "points") && group) {
            group->points = note->value;
        } else if (g_str_equal(note->key, "points")) {
            ROUTINE_REFUSE(routine, "bad-annotation", note->span,
                           _("`;@points` goes below the `;@group` that it is for"));
        }
    }
    return shared;
}

static bool holds(const CaseGroup *group, const Case *which) {
    return condition_holds(&group->condition, which->values) &&
           condition_holds(&group->guard, which->values);
}

static guint count_cases(const Routine *routine, const CaseGroup *group) {
    guint count = 0;
    for (guint i = 0; i < routine->exploration->cases->len; i++)
        count += holds(group, explored(routine, i));
    return count;
}

static uint32_t all_outputs(const Routine *routine) {
    return (uint32_t)((UINT64_C(1) << routine->contract->output_count) - 1);
}

/* Whether the few cases on which a routine goes wrong are likelier where the condition fails. */
static bool is_common(const Routine *routine, const CaseGroup *group) {
    const Condition *condition = &group->condition;
    const Input *input = routine_input(routine, condition->x);
    if (condition->kind == CONDITION_AT_MOST)
        return condition->value - input->low >= input->high - condition->value;
    return condition->kind == CONDITION_SUM || condition->kind == CONDITION_LOW_SUM;
}

static CaseGroup *candidate_at(const Routine *routine, const Boundary *boundary) {
    CaseGroup *group = POOL_NEW(routine->pool, CaseGroup);
    group->condition = boundary->condition;
    group->condition.negated = false;
    group->condition.negated = is_common(routine, group);
    if (boundary->guard >= 0) {
        group->guard = boundary->guard_condition;
        group->output_bits =
            g_array_index(routine->exploration->boundaries, Boundary, boundary->guard).outputs;
    } else if (group->condition.kind == CONDITION_BIT) {
        group->output_bits = boundary->outputs;
    }
    group->example = boundary->cases[holds(group, &boundary->cases[1])];
    group->has_example = true;
    return group;
}

static int compare_candidates(const void *one, const void *other) {
    const CaseGroup *a = *(CaseGroup **)one, *b = *(CaseGroup **)other;
    int broad = (a->condition.kind == CONDITION_BIT) - (b->condition.kind == CONDITION_BIT);
    return broad || a->condition.kind == CONDITION_BIT ? broad : (int)a->size - (int)b->size;
}

static void add_equality(const Routine *routine, GPtrArray *candidates, int input, int32_t value) {
    CaseGroup *group = POOL_NEW(routine->pool, CaseGroup);
    group->condition = (Condition){CONDITION_EQUAL, input, input, value};
    list_add(candidates, group);
}

/* The narrowest come first, since a case goes to the first group that it fits. */
static GPtrArray *find_candidates(const Routine *routine) {
    GPtrArray *candidates = pool_list(routine->pool);
    const GArray *boundaries = routine->exploration->boundaries;
    for (guint i = 0; i < boundaries->len; i++) {
        const Boundary *boundary = &g_array_index(boundaries, Boundary, i);
        if (boundary->condition.kind && !condition_is_on_pattern(routine, &boundary->condition) &&
            (boundary->guard < 0 || !condition_is_on_pattern(routine, &boundary->guard_condition)))
            list_add(candidates, candidate_at(routine, boundary));
    }
    const MadeUp *buffer = routine->made_up->len ? routine->made_up->pdata[0] : NULL;
    if (buffer && !(buffer->ends_with_zero && buffer->low))
        add_equality(routine, candidates, routine_pattern(routine), PATTERN_LOWEST);
    if (buffer && !buffer->ends_with_zero)
        add_equality(routine, candidates, routine_pattern(routine), PATTERN_HIGHEST);
    size_t count;
    const Input *inputs = contract_inputs(routine->contract, 0, &count);
    for (int i = 0; i < (int)count && candidates->len < FEW_GROUPS; i++)
        if (inputs[i].count > 2 && inputs[i].variable->place != PLACE_NOWHERE) {
            add_equality(routine, candidates, i, inputs[i].low);
            add_equality(routine, candidates, i, inputs[i].high);
        }
    FOR_EACH (CaseGroup, group, candidates) {
        group->output_bits = group->output_bits ? group->output_bits : all_outputs(routine);
        group->size = count_cases(routine, group);
    }
    g_ptr_array_sort(candidates, compare_candidates);
    return candidates;
}

/* Whether some output of the case is the group's, after the groups so far have had theirs. */
static bool takes(const Routine *routine, const CaseGroup *group, const Case *which) {
    uint32_t left = holds(group, which) ? group->output_bits : 0;
    FOR_EACH (const CaseGroup, above, routine->groups)
        if (left && holds(above, which))
            left &= ~above->output_bits;
    return left;
}

static bool find_example(const Routine *routine, CaseGroup *group) {
    group->has_example = group->has_example && takes(routine, group, &group->example);
    for (guint i = 0; !group->has_example && i < routine->exploration->cases->len; i++) {
        group->example = *explored(routine, i);
        group->has_example = takes(routine, group, &group->example);
    }
    return group->has_example;
}

/* What is true of the 6502 and bears on such a condition. It tells nothing of the solution. */
static const char *hint_for(const Routine *routine, const Condition *condition) {
    Pool *pool = routine->pool;
    const Variable *variable = routine_input(routine, condition->x)->variable;
    switch (condition->kind) {
    case CONDITION_AT_MOST:
        return pool_print(
            pool,
            _("Work out `%s` = %s and %s on paper. The edge lies between them, and the carry tells the two sides apart."),
            variable->name, pool_take(pool, variable_format(variable, condition->value)),
            pool_take(pool, variable_format(variable, condition->value + 1)));
    case CONDITION_BIT:
        return pool_print(pool,
                          _("That is the bit $%02X of `%s`. Any of the other bits may be set too."),
                          condition->value, variable->name);
    case CONDITION_SAME:
    case CONDITION_LESS:
        return _("After `cmp` the carry means greater or equal, and Z means equal.");
    case CONDITION_SUM:
    case CONDITION_LOW_SUM:
        return _(
            "A byte holds up to 255. `adc` leaves a sum's ninth bit in the carry, until something else sets the carry.");
    case CONDITION_LOW_LESS: return _("A borrow from the low byte has to reach the high byte.");
    case CONDITION_LOW_EQUAL:
        return _("When a low byte wraps round, the high byte has to move too.");
    default: return _("A byte wraps round: 0 comes after 255, and 255 before 0. Does yours, here?");
    }
}

static void adopt(Routine *routine, const CaseGroup *found) {
    Pool *pool = routine->pool;
    const char *words = condition_words(routine, &found->condition, "");
    const char *when = condition_formula(routine, &found->condition);
    if (found->guard.kind) {
        words = pool_print(pool, C_("two conditions", "%s and %s"),
                           condition_words(routine, &found->guard, ""), words);
        when = pool_print(pool, "%s && %s", condition_formula(routine, &found->guard), when);
    }
    CaseGroup *group = add_group(routine, words, pool_print(pool, _("Works when %s"), words));
    CaseGroup named = *group;
    *group = *found;
    group->id = named.id;
    group->title = named.title;
    group->hints = named.hints;
    group->span = named.span;
    group->when = when;
    GPtrArray *outputs = pool_list(pool);
    for (int i = 0; i < routine->contract->output_count; i++)
        if (group->output_bits >> i & 1)
            list_add(outputs, routine->contract->outputs[i]->name);
    if (group->output_bits != all_outputs(routine))
        group->outputs = pool_join(pool, outputs, " ");
    list_add(group->hints, hint_for(routine, &group->condition));
}

static CaseGroup find_groups(Routine *routine) {
    const GPtrArray *candidates = find_candidates(routine);
    CaseGroup rest = {.output_bits = all_outputs(routine)};
    find_example(routine, &rest);
    FOR_EACH (CaseGroup, candidate, candidates) {
        if (routine->groups->len == MOST_GROUPS || !find_example(routine, candidate))
            continue;
        adopt(routine, candidate);
        CaseGroup smaller = rest;
        if (find_example(routine, &smaller))
            rest = smaller;
        else
            g_ptr_array_set_size(routine->groups, (int)routine->groups->len - 1);
    }
    return rest;
}

static void add_last_groups(Routine *routine, const CaseGroup *rest, const GPtrArray *shared) {
    Pool *pool = routine->pool;
    guint count = routine->groups->len;
    if (!count || ((CaseGroup *)routine->groups->pdata[count - 1])->when) {
        CaseGroup *group =
            add_group(routine, count ? "other-cases" : "all",
                      count ? _("Works in every other case") : _("Works in every case"));
        group->points = "2";
        group->example = rest->example;
        group->has_example = rest->has_example;
    }
    FOR_EACH (CaseGroup, group, routine->groups) {
        g_ptr_array_extend(group->hints, (GPtrArray *)shared, NULL, NULL);
        list_add(
            group->hints,
            _("The result should be {expected}, and yours is {actual}. Step through this case, and stop at the first value that you did not expect."));
        if (group->has_example)
            routine_add_clause(
                routine, "examples", group->id,
                pool_print(pool, "%s ->",
                           pool_take(pool, case_format(routine->contract, &group->example))),
                group->span);
    }
    const GPtrArray *kept = routine_kept(routine);
    if (kept->len)
        list_add(
            add_group(routine, "keeps-registers",
                      pool_print(pool, _("Keeps %s"), words_list(pool, kept)))
                ->hints,
            _("The caller still needs that value. Use another register, or save this one and put it back."));
}

bool routine_group(Routine *routine) {
    const GPtrArray *shared = read_groups(routine);
    CaseGroup rest = routine->groups->len ? (CaseGroup){0} : find_groups(routine);
    add_last_groups(routine, &rest, shared);
    return !diagnostics_first_error(routine->diagnostics);
}
