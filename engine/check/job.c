#include "engine/check/job.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { MAX_THREADS = 64, PROGRESS_STEPS = 100 };

Job job_for_contract(const CheckRequest *request, int constants) {
    const Contract *contract = request->contract;
    Job job = {
        .request = request,
        .contract = contract,
        .model = &contract->models[constants],
        .kernel = kernel_for(request->instruction_set),
        .constants = constants,
        .domain = domain_of(contract, &contract->models[constants]),
        .state_count = USUAL_ENTRY_STATES,
        .tries_other_states = true,
    };
    memcpy(job.states, usual_entry_states, sizeof usual_entry_states);
    return job;
}

static Subject *build(const Job *job, AsmSource source, Program **result,
                      Diagnostics *diagnostics) {
    g_autoptr(Program) program = subject_assemble(job->request, job->model, source, diagnostics);
    if (!program)
        return NULL;
    if (result)
        *result = program_ref(program);
    return subject_new(job->contract, job->model, program, source.path, diagnostics);
}

/* Its own messages would show the student lines of it, so only the fact is told. */
static bool build_solution(Job *job, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) hidden = diagnostics_new();
    if (job->request->solution.path)
        job->solution = build(job, job->request->solution, NULL, hidden);
    if (!job->solution && !request_cancelled(job->request))
        diagnostics_add(
            diagnostics, SEVERITY_ERROR, "contract-solution", job->contract->span,
            _("this exercise is graded by its solution, which is missing or cannot be run"));
    return job->solution;
}

bool job_init(Job *job, const CheckRequest *request, int constants, Program **program,
              Diagnostics *diagnostics) {
    *job = job_for_contract(request, constants);
    g_autoptr(Diagnostics) found = diagnostics_new();
    job->answer = build(job, request->answer, program, found);
    const Diagnostic *error = diagnostics_first_error(found);
    if (constants && error)
        diagnostics_add(found, SEVERITY_NOTE, "other-constants", error->span,
                        _("this happens under the constants named `%s`"), job->model->name);
    if (!constants || error)
        diagnostics_append(diagnostics, found);
    return job->answer && (!job->contract->needs_solution || build_solution(job, diagnostics));
}

void job_clear(Job *job) {
    g_clear_pointer(&job->answer, subject_free);
    g_clear_pointer(&job->solution, subject_free);
}

Bench *job_open_bench(const Job *job) {
    return job->kernel->open(job->contract, job->model, job->answer, job->solution);
}

Case job_case(const Job *job, uint64_t batch, int lane, const EntryState *entry) {
    Case which = {.constants = job->constants, .entry = *entry};
    domain_values(&job->domain, batch, lane, which.values);
    return which;
}

LaneSet job_group_failures(const Job *job, const Batch *batch, const LaneOutcome *outcome,
                           int group) {
    const Contract *contract = job->contract;
    if (contract->groups[group].kind != GROUP_CASES)
        return group == contract->keeps_group ? lanes_or(outcome->lost, outcome->broke)
                                              : (LaneSet){0};
    LaneSet failed =
        contract->keeps_group < 0 ? lanes_or(outcome->broke, outcome->lost) : outcome->broke;
    failed = lanes_and(failed, batch->members[group]);
    for (uint32_t outputs = contract->groups[group].outputs; outputs; outputs &= outputs - 1) {
        int output = __builtin_ctz(outputs);
        failed = lanes_or(failed, lanes_and(outcome->wrong[output], batch->takes[group][output]));
    }
    return failed;
}

static bool add_doubt_within(Doubt *doubt, const Doubt *more, LaneSet lanes) {
    return doubt_add(doubt, lanes_and(more->lanes, lanes), more->blame);
}

bool job_group_doubt(const Job *job, const Batch *batch, const LaneOutcome *outcome, int group,
                     Doubt *doubt) {
    const Contract *contract = job->contract;
    bool any = add_doubt_within(doubt, &outcome->doubts[DOUBT_ALL], batch->members[group]);
    for (uint32_t outputs = contract->groups[group].outputs; outputs; outputs &= outputs - 1) {
        int output = __builtin_ctz(outputs);
        any |= add_doubt_within(doubt, &outcome->doubts[DOUBT_OUTPUT + output],
                                batch->takes[group][output]);
    }
    if (contract->keeps_group < 0 || contract->keeps_group == group)
        any |= add_doubt_within(doubt, &outcome->doubts[DOUBT_KEEPS], batch->members[group]);
    return any;
}

typedef struct {
    const Shared *shared;
    atomic_uint_fast64_t *next;
    void *state;
    Bench *bench;
    GThread *thread;
    bool reports;
} Worker;

static void report(const Shared *shared, double fraction) {
    const Job *job = shared->job;
    job->request->progress(job->request->data,
                           (job->constants + fraction) / job->contract->model_count);
}

static void *work(void *data) {
    Worker *worker = data;
    const Shared *shared = worker->shared;
    worker->state = shared->begin(shared->data);
    worker->bench = job_open_bench(shared->job);
    uint64_t first, reported = 0;
    while ((first = atomic_fetch_add(worker->next, shared->chunk)) < shared->count &&
           !request_cancelled(shared->job->request)) {
        uint64_t end = MIN(first + shared->chunk, shared->count);
        for (uint64_t position = first; position < end; position++)
            shared->work(worker->state, worker->bench, position);
        if (worker->reports && end - reported > shared->count / PROGRESS_STEPS) {
            reported = end;
            report(shared, (double)end / (double)shared->count);
        }
    }
    return NULL;
}

void job_share(const Shared *shared) {
    const CheckRequest *request = shared->job->request;
    uint64_t wanted = request->jobs > 0 ? (guint)request->jobs : g_get_num_processors();
    int count = (int)CLAMP(shared->count / shared->chunk / 2, 1, MIN(wanted, MAX_THREADS));
    atomic_uint_fast64_t next = 0;
    Worker workers[MAX_THREADS] = {
        {shared, &next, .reports = shared->reports_progress && request->progress}};
    for (int i = 1; i < count; i++) {
        workers[i] = (Worker){shared, &next};
        /* The others take up the work of a thread that the system refuses. */
        workers[i].thread = g_thread_try_new("grader", work, &workers[i], NULL);
    }
    work(&workers[0]);
    for (int i = 1; i < count; i++)
        if (workers[i].thread)
            g_thread_join(workers[i].thread);
    for (int i = 0; i < count; i++)
        if (workers[i].bench) {
            shared->end(shared->data, workers[i].state, workers[i].bench);
            shared->job->kernel->close(workers[i].bench);
        }
}
