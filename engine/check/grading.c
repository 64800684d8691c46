#include "engine/check/grading.h"

#include <glib/gi18n-lib.h>

/* The most that is spent on cases that never return, in the units of LaneOutcome.work. */
static const double most_runaway_work = 32e6;

Grading *grading_new(const CheckRequest *request, Program **program, Diagnostics *diagnostics) {
    g_autoptr(Grading) grading = g_new0(Grading, 1);
    grading->request = request;
    grading->contract = request->contract;
    for (int i = 0; i < grading->contract->model_count; i++)
        if (!job_init(&grading->rounds[i].job, request, i, i ? NULL : program, diagnostics))
            return NULL;
    return g_steal_pointer(&grading);
}

void grading_free(Grading *grading) {
    for (int i = 0; i < grading->contract->model_count; i++) {
        job_clear(&grading->rounds[i].job);
        plan_clear(&grading->rounds[i].plan);
        g_free(grading->rounds[i].marks);
    }
    g_free(grading);
}

/* Takes over the plan. */
static Sweep start_round(Grading *grading, Round *round, Plan plan) {
    plan_clear(&round->plan);
    round->plan = plan;
    g_free(round->marks);
    round->marks = g_new0(uint8_t, plan.count);
    Sweep sweep = round_sweep(round);
    /* Other constants may move the code, so their addresses say nothing of the first program. */
    const Subject *own = round->job.answer, *first = grading->rounds[0].job.answer;
    if (own && own->code_addresses->len == first->code_addresses->len &&
        program_code_size(own->program) == program_code_size(first->program))
        sweep.seen = grading->seen;
    return sweep;
}

static void run_sample(Grading *grading, Plan (*plan)(const Contract *, const Model *)) {
    tally_init(&grading->total);
    for (int i = 0; i < grading->contract->model_count; i++) {
        Round *round = &grading->rounds[i];
        Sweep sweep = start_round(grading, round, plan(grading->contract, round->job.model));
        sweep_run(&sweep);
        tally_add(&grading->total, &round->tally);
    }
}

void grading_probe(Grading *grading) {
    if ((double)grading->total.runaway_work < most_runaway_work / 4)
        run_sample(grading, plan_probe);
}

void grading_glance(Grading *grading) {
    run_sample(grading, plan_glance);
}

/* Sweeps, and again with each entry state that is found to matter. The sweep's tally comes in as
 * the probe left it. Adds what it could not settle to `*unsettled`. */
static void settle(Job *job, const Sweep *sweep, Unsettled *unsettled) {
    /* While nothing fails, the hunt alone settles the doubts, and other states add nothing. */
    job->tries_other_states = sweep->tally->all.failed;
    Unsettled left = {0};
    for (bool again = true; again && !request_cancelled(job->request);) {
        sweep_run(sweep);
        bool failed = sweep->tally->all.failed;
        EntryState witness;
        if (failed && sweep->tally->in_doubt && !job->tries_other_states) {
            again = true;
        } else if (left.groups && !failed) {
            again = false; /* the usual states did no better than the hunt */
        } else if (witness_hunt(sweep, &witness, &left)) {
            again = job->state_count < MAX_STATES;
            if (again)
                job->states[job->state_count++] = witness;
        } else {
            again = left.groups && !job->tries_other_states;
        }
        job->tries_other_states |= again;
    }
    if (!unsettled->groups)
        *unsettled = left;
    unsettled->groups |= left.groups;
}

void grading_sweep(Grading *grading) {
    Plan plans[MAX_CONSTANT_SETS];
    double runaway_work = 0;
    int count = grading->contract->model_count;
    for (int i = 0; i < count; i++) {
        const Round *round = &grading->rounds[i];
        plans[i] = plan_sweep(grading->contract, round->job.model);
        if (round->plan.batches)
            runaway_work += (double)round->tally.runaway_work * (double)plans[i].count /
                            (double)round->plan.count;
    }
    grading->stopped_early = runaway_work > most_runaway_work;
    if (!grading->stopped_early)
        tally_init(&grading->total);
    for (int i = 0; i < count; i++) {
        if (grading->stopped_early) {
            plan_clear(&plans[i]);
        } else {
            Sweep sweep = start_round(grading, &grading->rounds[i], plans[i]);
            sweep.reports_progress = true;
            settle(&grading->rounds[i].job, &sweep, &grading->unsettled);
            tally_add(&grading->total, &grading->rounds[i].tally);
        }
    }
}

/* They are those that would run away if it were the limit. */
Count grading_count_slower(Grading *grading, int cycles, Unsettled *unsettled) {
    Tally total, tally;
    tally_init(&total);
    for (int i = 0; i < grading->contract->model_count; i++) {
        Round *round = &grading->rounds[i];
        tally = round->tally;
        round->job.answer->cycle_limit = cycles;
        settle(&round->job,
               &(Sweep){&round->job, &round->plan, .tally = &tally, .marks = round->marks},
               unsettled);
        round->job.answer->cycle_limit = grading->contract->cycle_limit;
        tally_add(&total, &tally);
    }
    return total.all;
}

static void refuse_case(const Contract *contract, const Count *count, const char *id,
                        const char *format, Diagnostics *diagnostics) {
    if (count->rank == NO_FAILURE)
        return;
    g_autofree char *text = case_format(contract, &count->simplest);
    diagnostics_add(diagnostics, SEVERITY_ERROR, id, contract->span, format, text);
}

static void check_claim(const Grading *grading, const Claim *claim, Diagnostics *diagnostics) {
    const Case *example = &g_array_index(grading->contract->examples, Case, claim->example);
    const Job *job = &grading->rounds[example->constants].job;
    const Expectation *expectation =
        &g_array_index(job->model->expectations, Expectation, claim->expectation);
    Bench *bench = job_open_bench(job);
    int lane;
    LaneOutcome outcome;
    job->kernel->load(bench, domain_locate(&job->domain, example->values, &lane));
    job->kernel->run(bench, lanes_only(lane), &(Start){example->entry}, &outcome);
    int32_t value = variable_wrap(
        expectation->variable, job->kernel->output(bench, true, expectation, lane, &(int32_t){0}));
    job->kernel->close(bench);
    g_autofree char *text = variable_format(expectation->variable, value);
    if (value != claim->value)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "contract", claim->span,
                        _("this example is false: the solution gives %s=%s"),
                        expectation->variable->name, text);
}

void grading_check_contract(const Grading *grading, Diagnostics *diagnostics) {
    const Contract *contract = grading->contract;
    const Tally *total = &grading->total;
    for (int i = 0; i < contract->group_count && !grading->stopped_early; i++)
        if (!total->groups[i].cases)
            diagnostics_add(
                diagnostics, SEVERITY_ERROR, "contract-empty-group", contract->groups[i].span,
                grading->rounds[0].plan.batches
                    ? _("no sampled case is in the group `%s`: give it an example")
                    : _("no case is in the group `%s`: its `when` never holds, or groups above it take them all"),
                contract->groups[i].id);
    refuse_case(contract, &total->uncovered, "contract-no-group",
                _("an output of the case `%s` is in no group: end with a group that has no `when`"),
                diagnostics);
    refuse_case(contract, &total->solution_broke, "contract-solution",
                _("the exercise's solution breaks a rule in the case `%s`"), diagnostics);
    for (guint i = 0; i < contract->claims->len && grading->rounds[0].job.solution; i++)
        check_claim(grading, &g_array_index(contract->claims, Claim, i), diagnostics);
}

bool check_contract(const Contract *contract, Diagnostics *diagnostics) {
    CheckRequest request = {contract};
    g_autoptr(Grading) grading = g_new0(Grading, 1);
    grading->request = &request;
    grading->contract = contract;
    for (int i = 0; i < contract->model_count; i++)
        grading->rounds[i].job = job_for_contract(&request, i);
    grading_sweep(grading);
    guint before = diagnostics->len;
    grading_check_contract(grading, diagnostics);
    return diagnostics->len == before;
}
