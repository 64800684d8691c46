/* A failing case in plain words. */
#include "engine/check/inquest.h"

#include <glib/gi18n-lib.h>

enum { MOST_WRONG_VALUES = 16, MOST_TOLD_ELEMENTS = 8 };

void counterexample_place(Counterexample *failure, const Subject *subject, uint16_t address) {
    Span span = subject_span(subject, address);
    if (!span.line)
        span = program_symbol(subject->program, subject->contract->entry)->span;
    g_free(failure->file);
    failure->file = g_strdup(span.file);
    failure->line = span.line;
}

char *address_name(const Subject *subject, uint16_t address) {
    const Variable *variable = subject_variable_at(subject, address);
    const ProgramSymbol *label = program_range_at(subject->program, address)
                                     ? program_label_at(subject->program, address)
                                     : NULL;
    if (!variable && !label)
        return g_strdup_printf("$%04X", address);
    const char *name = variable ? variable->name : label->name;
    int offset = address - (variable ? subject_address(subject, variable, 0) : label->value);
    return offset ? g_strdup_printf("%s+%d", name, offset) : g_strdup(name);
}

/* An input is left out where it is at its first value and has no bearing on the wanted one. */
static uint32_t inputs_to_tell(const Inquest *inquest) {
    const Model *model = inquest->job->model;
    const Expectation *wrong = inquest->first_wrong;
    uint32_t told = UINT32_MAX;
    if (wrong && !wrong->from_solution)
        told = term_at(&model->terms, wrong->accepted.value)->inputs |
               term_at(&model->terms, wrong->accepted.mask)->inputs;
    told &= (1U << inquest->job->contract->input_count) - 1;
    for (int i = 0; i < inquest->job->contract->input_count; i++)
        if (inquest->which.values[i] != model->inputs[i].low)
            told |= 1U << i;
        else if (model->inputs[i].variable->place == PLACE_NOWHERE)
            told &= ~(1U << i);
    return told;
}

static void list_value(GString *list, const char *name, const char *value) {
    g_string_append_printf(list, "%s%s = %s", list->len ? ", " : "", name, value);
}

/* An unstored input means nothing to the routine, which sees the buffer that is made from it. */
static void list_short_buffers(const Inquest *inquest, GString *list, uint32_t unstored) {
    const Model *model = inquest->job->model;
    for (guint i = 0; i < model->loads->len; i++) {
        const Load *first = &g_array_index(model->loads, Load, i);
        const Variable *variable = first->variable;
        if (first->element || !variable->count || variable->count > MOST_TOLD_ELEMENTS ||
            !(term_at(&model->terms, first->value)->inputs & unstored))
            continue;
        g_autoptr(GString) values = g_string_new(NULL);
        for (int element = 0; element < variable->count; element++) {
            g_autofree char *value =
                variable_format(variable, inquest->terms[first[element].value]);
            g_string_append_printf(values, "%s%s", element ? " " : "[", value);
        }
        list_value(list, variable->label, g_string_append_c(values, ']')->str);
    }
}

/* "at x = 0 with Left held", or "" where there is nothing to tell. `*only` is the variable of a
 * list of one. */
static char *describe_inputs(const Inquest *inquest, const Variable **only) {
    const Contract *contract = inquest->job->contract;
    g_autoptr(GString) list = g_string_new(NULL);
    g_autofree char *held = NULL;
    for (uint32_t told = inputs_to_tell(inquest); told; told &= told - 1) {
        int i = __builtin_ctz(told);
        const Variable *variable = inquest->job->model->inputs[i].variable;
        g_autofree char *value = variable_format(variable, inquest->which.values[i]);
        if (contract->pad_inputs == 1U << i && variable->label == variable->name) {
            held = g_strdup(inquest->which.values[i] ? value : _("no button"));
            continue;
        }
        *only = list->len ? NULL : variable;
        list_value(list, variable->label, value);
    }
    uint32_t unstored = 0;
    for (int i = 0; i < contract->input_count; i++)
        unstored |= (uint32_t)(inquest->job->model->inputs[i].variable->place == PLACE_NOWHERE)
                    << i;
    list_short_buffers(inquest, list, unstored);
    if (!list->len)
        return held ? g_strdup_printf(_("with %s held"), held) : g_strdup("");
    return held ? g_strdup_printf(_("at %s with %s held"), list->str, held)
                : g_strdup_printf(_("at %s"), list->str);
}

static char *name_of_source(const Inquest *inquest, Source source) {
    return source < SOURCE_A ? address_name(inquest->job->answer, source) : source_name(source);
}

/* Takes over `situation`. */
static char *add_witnesses(const Inquest *inquest, Counterexample *failure, char *situation) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < inquest->witness_count; i++) {
        Source source = inquest->witnesses[i];
        g_autofree char *name = name_of_source(inquest, source);
        uint8_t value = entry_get(&inquest->which.entry, source);
        char *text = g_strdup_printf("%d", value);
        list_value(list, name, text);
        named_values_add(failure->witness, name, value, text);
    }
    if (!list->len)
        return situation;
    g_autofree char *before = situation;
    return *before ? g_strdup_printf(_("%s, and %s on entry"), before, list->str)
                   : g_strdup_printf(_("with %s on entry"), list->str);
}

static void copy_value(GArray *to, const GArray *from, guint index) {
    const NamedValue *value = &g_array_index(from, NamedValue, index);
    named_values_add(to, value->name, value->value, g_strdup(value->text));
}

static void add_values(const Inquest *inquest, Counterexample *failure) {
    const GArray *loads = inquest->job->model->loads;
    for (guint i = 0; i < loads->len; i++) {
        const Load *load = &g_array_index(loads, Load, i);
        int32_t value = inquest->terms[load->value];
        if (!load->variable->count)
            named_values_add(failure->inputs, load->variable->name, value,
                             variable_format(load->variable, value));
    }
    for (guint i = 0; i < MIN(inquest->wrong->len, MOST_WRONG_VALUES); i++) {
        copy_value(failure->expected, inquest->expected, g_array_index(inquest->wrong, guint, i));
        copy_value(failure->actual, inquest->actual, g_array_index(inquest->wrong, guint, i));
    }
}

static void set_case(const Inquest *inquest, Counterexample *failure, const char *situation,
                     const char *text) {
    const Job *job = inquest->job;
    g_autofree char *reason =
        *situation ? g_strdup_printf(_("%s: %s"), situation, text) : g_strdup(text);
    failure->reason = job->constants ? g_strdup_printf(_("under the `%s` constants, %s"),
                                                       job->model->name, reason)
                                     : g_steal_pointer(&reason);
    failure->has_case = true;
    failure->which = inquest->which;
    add_values(inquest, failure);
}

Counterexample *inquest_describe(const Inquest *inquest) {
    if (!lanes_any(inquest_failures(inquest, inquest->batch, &inquest->outcome)))
        return NULL;
    Counterexample *failure = counterexample_new(NULL, NULL);
    const Variable *only = NULL;
    g_autofree char *situation = add_witnesses(inquest, failure, describe_inputs(inquest, &only));
    const Variable *wrong = inquest->first_wrong ? inquest->first_wrong->variable : NULL;
    Finding finding = inquest_find_fault(inquest, wrong != only);
    g_autofree char *text = finding.text;
    set_case(inquest, failure, situation, text);
    failure->fault = finding.fault;
    counterexample_place(failure, inquest->job->answer, finding.address);
    return failure;
}

Counterexample *inquest_describe_budget(const Inquest *inquest, const Group *group) {
    const Subject *subject = inquest->job->answer;
    Counterexample *failure = counterexample_new("over-budget", NULL);
    counterexample_place(failure, subject, 0);
    if (group->kind == GROUP_BYTES) {
        failure->reason =
            g_strdup_printf(_("the answer is right, but it takes %d bytes and the budget is %d"),
                            program_code_size(subject->program), group->budget);
        return failure;
    }
    g_autofree char *text =
        g_strdup_printf(_("the result is right, but it takes %d cycles and the budget is %d"),
                        inquest->replay->cycles, group->budget);
    g_autofree char *situation = describe_inputs(inquest, &(const Variable *){NULL});
    set_case(inquest, failure, situation, text);
    return failure;
}

Counterexample *inquest_describe_unsettled(const Inquest *inquest) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < inquest->suspect_count; i++) {
        g_autofree char *name = name_of_source(inquest, inquest->suspects[i]);
        g_string_append_printf(names, "%s`%s`", i ? ", " : "", name);
    }
    g_autofree char *text = g_strdup_printf(
        _("the result may rest on what is unset on entry (%s), and that has too many values to try them all"),
        names->str);
    g_autofree char *situation = describe_inputs(inquest, &(const Variable *){NULL});
    Counterexample *failure = counterexample_new("entry-state-unsettled", NULL);
    counterexample_place(failure, inquest->job->answer, 0);
    set_case(inquest, failure, situation, text);
    return failure;
}
