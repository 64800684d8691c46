#include "engine/check/inquest.h"

#include "engine/check/witness.h"

#include <glib/gi18n-lib.h>
#include <string.h>

LaneSet inquest_failures(const Inquest *inquest, const Batch *batch, const LaneOutcome *outcome) {
    return inquest->group == ANY_GROUP
               ? outcome->failed
               : job_group_failures(inquest->job, batch, outcome, inquest->group);
}

static void run(const Inquest *inquest, const Start *start, LaneOutcome *outcome) {
    inquest->job->kernel->run(inquest->bench, lanes_only(inquest->lane), start, outcome);
}

static bool takes(const Inquest *inquest, const Expectation *expectation) {
    return inquest->group == ANY_GROUP ||
           (inquest->job->contract->groups[inquest->group].outputs >> expectation->output & 1 &&
            lanes_has(&inquest->batch->takes[inquest->group][expectation->output], inquest->lane));
}

static char *format_accepted(const Variable *variable, int32_t value, int32_t spread,
                             int32_t mask) {
    g_autofree char *low = variable_format(variable, value);
    if (spread) {
        g_autofree char *high = variable_format(variable, variable_wrap(variable, value + spread));
        return g_strdup_printf("%s..%s", low, high);
    }
    if (variable_wrap(variable, mask) == variable_wrap(variable, -1))
        return g_steal_pointer(&low);
    Variable in_binary = *variable;
    in_binary.display = DISPLAY_BINARY;
    char *bits = variable_format(&in_binary, value);
    for (int bit = 0; bit < 8 * variable->width; bit++)
        if (!(mask >> bit & 1))
            bits[8 * variable->width - bit] = 'x';
    return bits;
}

static void compare_output(Inquest *inquest, const Expectation *expectation) {
    const Job *job = inquest->job;
    const Variable *variable = expectation->variable;
    const int32_t *terms = inquest->terms;
    int32_t wanted = terms[expectation->accepted.value], mask = terms[expectation->accepted.mask],
            known;
    if (expectation->from_solution) {
        wanted = job->kernel->output(inquest->bench, true, expectation, inquest->lane, &known);
        mask = variable->count ? known : mask;
    }
    if (!mask)
        return;
    wanted = variable_wrap(variable, wanted);
    int32_t actual = replay_value(inquest->replay, job->answer, variable, expectation->element);
    bool accepted = expectation->from_solution ? !((actual ^ wanted) & mask)
                                               : expectation_accepts(expectation, terms, actual);
    if (inquest->outcome.fault == FAULT_NONE) {
        int32_t in_lane =
            job->kernel->output(inquest->bench, false, expectation, inquest->lane, &known);
        inquest->confirmed &= actual == variable_wrap(variable, in_lane);
        if (!accepted && takes(inquest, expectation)) {
            g_array_append_val(inquest->wrong, inquest->actual->len);
            inquest->first_wrong = inquest->first_wrong ?: expectation;
        }
    }
    g_autofree char *name = element_name(variable->name, variable, expectation->element);
    named_values_add(inquest->expected, name, wanted,
                     format_accepted(variable, wanted, terms[expectation->accepted.spread], mask));
    named_values_add(inquest->actual, name, actual, variable_format(variable, actual));
}

/* What a change to the entry state would have to change, to count as mattering. */
static int64_t result_of(const Inquest *inquest, const LaneOutcome *outcome) {
    if (!lanes_any(inquest_failures(inquest, inquest->batch, outcome)))
        return -1;
    if (outcome->fault != FAULT_NONE || !inquest->first_wrong)
        return G_MAXINT;
    return inquest->job->kernel->output(inquest->bench, false, inquest->first_wrong, inquest->lane,
                                        &(int32_t){0});
}

static bool matters(const Inquest *inquest, Source source, int64_t result) {
    Start start = {inquest->which.entry};
    LaneOutcome outcome;
    for (int value = source_lowest(source); value <= source_highest(source); value++) {
        if (!entry_set(&start.entry, source, value))
            return false;
        run(inquest, &start, &outcome);
        if (result_of(inquest, &outcome) != result)
            return true;
    }
    return false;
}

/* NULL when there is none. A kept register has no need of a witness, so it comes last. */
static const Doubt *first_doubt(const Inquest *inquest, const LaneOutcome *outcome) {
    for (int kind = 0; kind < DOUBT_OUTPUT + inquest->job->contract->output_count; kind++)
        if (kind != DOUBT_KEEPS && lanes_any(outcome->doubts[kind].lanes))
            return &outcome->doubts[kind];
    return lanes_any(outcome->unsure) && !lanes_any(outcome->failed) ? &outcome->doubts[DOUBT_KEEPS]
                                                                     : NULL;
}

static void find_witnesses(Inquest *inquest) {
    Start start = {inquest->which.entry, .tracks = true};
    LaneOutcome outcome;
    const Doubt *doubt;
    do {
        run(inquest, &start, &outcome);
        doubt = first_doubt(inquest, &outcome);
    } while (doubt && start_know(&start, doubt->blame));
    memcpy(inquest->suspects, start.known, sizeof start.known);
    inquest->suspect_count = start.known_count;
    int64_t result = result_of(inquest, &outcome);
    for (int i = 0; i < start.known_count && result >= 0; i++)
        if (matters(inquest, start.known[i], result))
            inquest->witnesses[inquest->witness_count++] = start.known[i];
}

static bool ends_as_the_lanes_did(const Inquest *inquest) {
    const Replay *replay = inquest->replay;
    switch (inquest->outcome.fault) {
    case FAULT_NONE:
    case FAULT_CHANGED_INPUT: return replay->pc == RETURN_ADDRESS;
    case FAULT_TOO_SLOW: return replay->cycles > inquest->start->cycle_limit;
    case FAULT_NOT_CODE: return replay->pc == inquest->outcome.fault_address;
    default: return true;
    }
}

Inquest *inquest_new(const Job *job, const Case *which, int group) {
    Inquest *inquest = g_new(Inquest, 1);
    *inquest = (Inquest){
        .job = job,
        .which = *which,
        .group = group,
        .bench = job_open_bench(job),
        .terms = terms_evaluate(&job->model->terms, which->values),
        .start = g_new0(Trial, 1),
        .expected = named_values_new(),
        .actual = named_values_new(),
        .wrong = g_array_new(false, false, sizeof(guint)),
    };
    inquest->batch = job->kernel->load(inquest->bench,
                                       domain_locate(&job->domain, which->values, &inquest->lane));
    run(inquest, &(Start){which->entry}, &inquest->outcome);
    trial_prepare(inquest->start, job->answer, which, inquest->terms);
    inquest->replay = replay_new(inquest->start, job->contract->has_pads, inquest->outcome.steps);
    inquest->confirmed = ends_as_the_lanes_did(inquest);
    for (guint i = 0; i < job->model->expectations->len; i++)
        compare_output(inquest, &g_array_index(job->model->expectations, Expectation, i));
    find_witnesses(inquest);
    return inquest;
}

void inquest_free(Inquest *inquest) {
    inquest->job->kernel->close(inquest->bench);
    g_free(inquest->terms);
    trial_free(inquest->start);
    replay_free(inquest->replay);
    g_array_unref(inquest->expected);
    g_array_unref(inquest->actual);
    g_array_unref(inquest->wrong);
    g_free(inquest);
}

static char *hint_value(const Inquest *inquest, const char *name) {
    const Named *named = g_hash_table_lookup(inquest->job->model->named, name);
    if (named)
        return named->variable ? variable_format(named->variable, inquest->terms[named->term])
                               : g_strdup_printf("%d", inquest->terms[named->term]);
    const GArray *values = g_str_equal(name, "actual") ? inquest->actual : inquest->expected;
    if (!inquest->wrong->len)
        return NULL;
    return g_strdup(
        g_array_index(values, NamedValue, g_array_index(inquest->wrong, guint, 0)).text);
}

char *inquest_fill_hint(const Inquest *inquest, const char *hint) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *open; (open = strchr(hint, '{')) && strchr(open, '}');
         hint = strchr(open, '}') + 1) {
        g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
        g_autofree char *value = hint_value(inquest, name);
        if (!value)
            return NULL;
        g_string_append(g_string_append_len(text, hint, open - hint), value);
    }
    return g_strconcat(text->str, hint, NULL);
}
