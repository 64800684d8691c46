/* From a grading's counts to a verdict. */
#include "engine/check/grading.h"
#include "engine/check/inquest.h"
#include "engine/check/map.h"
#include "engine/check/record.h"

#include <glib/gi18n-lib.h>

static Inquest *open_inquest(const Grading *grading, const Case *which, int group) {
    return inquest_new(&grading->rounds[which->constants].job, which, group);
}

/* A failure is shown only when the console's CPU has seen it too. */
static Counterexample *explain(Inquest *inquest, Diagnostics *diagnostics) {
    if (!inquest->confirmed) {
        g_autofree char *text = case_format(inquest->job->contract, &inquest->which);
        diagnostics_add(
            diagnostics, SEVERITY_ERROR, "internal", (Span){inquest->job->request->answer.path},
            _("the grader and the console disagree about the case `%s`; this is a fault in Zero Page"),
            text);
        return NULL;
    }
    Counterexample *failure = inquest_describe(inquest);
    if (failure)
        inquest_find_mistake(inquest, failure);
    return failure;
}

/* Returns false when there was none to tell. */
static bool tell_first_failure(const Grading *grading) {
    const CheckRequest *request = grading->request;
    if (!grading->total.all.failed || request_cancelled(request))
        return false;
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Inquest) inquest = open_inquest(grading, &grading->total.all.simplest, ANY_GROUP);
    g_autoptr(Counterexample) failure = explain(inquest, ignored);
    if (failure)
        request->first_failure(request->data, failure);
    return failure;
}

/* The probe finds a simpler failure than a glance, and is quick enough unless the code runs away.
 */
static void probe(Grading *grading) {
    grading_glance(grading);
    bool told = !grading->request->first_failure ||
                (grading->total.runaway_work && tell_first_failure(grading));
    grading_probe(grading);
    if (!told)
        tell_first_failure(grading);
}

/* A group's hints are about what it checks, and would mislead where another rule broke first. */
static void add_hints(GroupResult *result, const Group *group, const Inquest *inquest) {
    const char *of_rule = result->counterexample ? fault_hint(result->counterexample->fault) : NULL;
    bool own_rule =
        group->kind == GROUP_KEEPS && inquest->outcome.fault == FAULT_NONE && group->hints->len;
    if (of_rule && !own_rule) {
        g_ptr_array_add(result->hints, g_strdup(of_rule));
        return;
    }
    for (guint i = 0; i < group->hints->len; i++) {
        char *hint = inquest_fill_hint(inquest, group->hints->pdata[i]);
        if (hint)
            g_ptr_array_add(result->hints, hint);
    }
}

/* `which`, unless it is NULL, is a case to show. */
static void report_unsettled(const Grading *grading, const Case *which, GroupResult *result) {
    result->note = g_strdup(
        _("This cannot be proved while the routine works with values that are unset on entry."));
    if (!which)
        return;
    g_autoptr(Inquest) inquest = open_inquest(grading, which, ANY_GROUP);
    result->counterexample = inquest_describe_unsettled(inquest);
    inquest_find_use_of_junk(inquest, inquest->suspects[0], result->counterexample);
    g_ptr_array_add(result->hints, g_strdup(fault_hint(result->counterexample->fault)));
}

static void report_cases(const Grading *grading, Verdict *verdict, int index) {
    const Count *count = &grading->total.groups[index];
    GroupResult *result = verdict->groups->pdata[index];
    result->cases = count->cases;
    result->failed = count->failed;
    bool unsettled = grading->unsettled.groups >> index & 1;
    result->passed = !count->failed && !grading->stopped_early && !unsettled;
    if (count->failed) {
        g_autoptr(Inquest) inquest = open_inquest(grading, &count->simplest, index);
        result->counterexample = explain(inquest, verdict->diagnostics);
        add_hints(result, &grading->contract->groups[index], inquest);
    } else if (grading->stopped_early) {
        result->note = g_strdup(
            _("Not all of its cases were run, because the routine does not return in time."));
    } else if (unsettled) {
        /* Where a case does fail, that is the thing to mend first. */
        bool shown = !grading->total.all.failed && index == grading->unsettled.first_group;
        report_unsettled(grading, shown ? &grading->unsettled.first : NULL, result);
    }
}

static void report_budget(Grading *grading, Verdict *verdict, int index) {
    const Group *group = &grading->contract->groups[index];
    GroupResult *result = verdict->groups->pdata[index];
    bool of_bytes = group->kind == GROUP_BYTES;
    result->cases = of_bytes ? 1 : verdict->cases;
    if (!grading_passed(grading)) {
        result->note = g_strdup(_("A budget counts only once the answer is right."));
        return;
    }
    result->passed = (of_bytes ? verdict->bytes : verdict->max_cycles) <= group->budget;
    /* Junk that leaves the result alone may still choose a slower way to it. */
    if (result->passed && (of_bytes || !grading->total.in_doubt))
        return;
    Unsettled unsettled = {0};
    Count over = of_bytes ? (Count){1, 1, .simplest = case_first(grading->contract)}
                          : grading_count_slower(grading, group->budget, &unsettled);
    result->passed = !over.failed && !unsettled.groups;
    if (result->passed || request_cancelled(grading->request))
        return;
    if (!over.failed) {
        report_unsettled(grading, &unsettled.first, result);
        return;
    }
    g_autoptr(Inquest) inquest = open_inquest(grading, &over.simplest, ANY_GROUP);
    result->failed = over.failed;
    result->counterexample = inquest_describe_budget(inquest, group);
    add_hints(result, group, inquest);
    if (!of_bytes && !result->optional)
        verdict->failed = MAX(verdict->failed, over.failed);
}

static void apply_needs(const Contract *contract, Verdict *verdict) {
    for (int i = 0; i < contract->group_count; i++) {
        GroupResult *result = verdict->groups->pdata[i];
        for (char **id = contract->groups[i].needs; *id && result->passed && !result->note; id++) {
            const GroupResult *needed = verdict_group(verdict, *id);
            if (needed && !needed->passed)
                result->note = g_strdup_printf(_("This counts once “%s” passes."), needed->title);
        }
    }
}

static void choose_counterexample(Grading *grading, Verdict *verdict) {
    const Count *all = &grading->total.all;
    for (int i = 0; i < grading->contract->group_count && !verdict->counterexample; i++)
        if (all->failed && grading->total.groups[i].rank == all->rank)
            verdict->counterexample = ((GroupResult *)verdict->groups->pdata[i])->counterexample;
    if (all->failed && grading->request->want_map) {
        Sweep sweep = round_sweep(&grading->rounds[all->simplest.constants]);
        verdict->map = map_draw(&sweep, &all->simplest);
    }
}

static void report_totals(const Grading *grading, Verdict *verdict) {
    const Contract *contract = grading->contract;
    const Tally *total = &grading->total;
    verdict->stopped_early = grading->stopped_early;
    verdict->exhaustive = !contract->uses_random;
    for (int i = 0; i < contract->model_count; i++)
        verdict->exhaustive &= !grading->rounds[i].plan.batches;
    verdict->cases = total->all.cases;
    verdict->failed = total->all.failed;
    verdict->max_cycles = total->max_cycles;
    verdict->min_cycles = total->max_cycles ? total->min_cycles : 0;
    for (int i = 0; i < contract->subset_count; i++) {
        SubsetResult subset = {g_strdup(contract->subsets[i].id),
                               g_strdup(contract->subsets[i].title), total->subsets[i].cases,
                               total->subsets[i].failed};
        g_ptr_array_add(verdict->subsets, g_memdup2(&subset, sizeof subset));
    }
    record_coverage(verdict, grading->rounds[0].job.answer, grading->seen);
    subject_warn_of_bare_addresses(grading->rounds[0].job.answer, grading->seen,
                                   verdict->diagnostics);
}

/* Returns false when the entry state is not known to be harmless or harmful. */
static bool grade_cases(const CheckRequest *request, Verdict *verdict) {
    const Contract *contract = request->contract;
    for (const Group *group = contract->groups; group < contract->groups + contract->group_count;
         group++)
        verdict_add_group(verdict, group->id, group->title, group->points)->optional =
            group->kind >= GROUP_BYTES && !group->points;
    g_autoptr(Grading) grading = grading_new(request, &verdict->program, verdict->diagnostics);
    verdict->bytes = verdict->program ? program_code_size(verdict->program) : 0;
    if (!grading)
        return true;
    probe(grading);
    grading_sweep(grading);
    if (request_cancelled(request))
        return true;
    grading_check_contract(grading, verdict->diagnostics);
    if (diagnostics_first_error(verdict->diagnostics))
        return true;
    report_totals(grading, verdict);
    for (int i = 0; i < contract->group_count; i++)
        if (contract->groups[i].kind >= GROUP_BYTES)
            report_budget(grading, verdict, i);
        else
            report_cases(grading, verdict, i);
    choose_counterexample(grading, verdict);
    return !grading->unsettled.groups;
}

Verdict *check_answer(const CheckRequest *request) {
    const Contract *contract = request->contract;
    g_autoptr(Verdict) verdict = verdict_new();
    bool entry_state_settled = !contract_has_cases(contract) || grade_cases(request, verdict);
    if (contract->scenarios && !request_cancelled(request))
        scenarios_grade(contract->scenarios, request, verdict);
    if (request_cancelled(request))
        return NULL;
    apply_needs(contract, verdict);
    record_audit(verdict, request, entry_state_settled);
    verdict_settle(verdict);
    return g_steal_pointer(&verdict);
}

Trial *check_case(const CheckRequest *request, const Case *which, Diagnostics *diagnostics) {
    g_assert(contract_has_cases(request->contract));
    g_auto(Job) job = {0};
    if (!job_init(&job, request, which->constants, NULL, diagnostics))
        return NULL;
    g_autoptr(Inquest) inquest = inquest_new(&job, which, ANY_GROUP);
    Counterexample *failure = explain(inquest, diagnostics);
    if (!inquest->confirmed)
        return NULL;
    Trial *trial = g_steal_pointer(&inquest->start);
    trial->program = program_ref(job.answer->program);
    trial->expected = g_array_ref(inquest->expected);
    trial->actual = g_array_ref(inquest->actual);
    trial->failure = failure;
    trial->cycles = inquest->replay->cycles;
    return trial;
}

void trial_free(Trial *trial) {
    if (!trial)
        return;
    g_clear_pointer(&trial->program, program_unref);
    g_clear_pointer(&trial->expected, g_array_unref);
    g_clear_pointer(&trial->actual, g_array_unref);
    counterexample_free(trial->failure);
    g_free(trial);
}
