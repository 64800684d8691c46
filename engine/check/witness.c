#include "engine/check/witness.h"

/* Budgets, in the units of LaneOutcome.work. A unit takes about 10 ns. */
enum {
    RUN_WORK = 16, /* to set up and judge a run */
    SAMPLE_SIZE = 8,
    BATCH_WORK = 32 << 20, /* the most for one batch: enough for two whole bytes of junk */
};
static const int64_t work_to_pass = INT64_C(3) << 30;  /* all of it, to prove an answer right */
static const int64_t work_to_score = INT64_C(1) << 24; /* for an answer that has failed already */

/* Some lanes of a batch, and the groups that they may yet fail. */
typedef struct {
    uint64_t position;
    uint32_t groups;
    int first_lane;
} Suspect;

typedef struct {
    const Job *job;
    const Plan *plan;
    GArray *suspects;

    /* Of the pass under way. */
    uint64_t stride;
    int64_t work_each, work;
    atomic_uint_fast64_t earliest; /* the least index at which a witness has been found */
    EntryState witness;
    atomic_bool gave_up;
} Hunt;

typedef struct {
    Hunt *hunt;
    Bench *bench;
    const Batch *batch;
    LaneOutcome outcome;
    Suspect left; /* what it has had to give up on in this batch */
    int64_t work, all_work;
    uint64_t found_at;
    EntryState witness;
} Hunter;

bool start_know(Start *start, Source source) {
    if (start_knows(start, source) ||
        !entry_set(&start->entry, source, entry_get(&start->entry, source)))
        return false;
    g_assert(start->known_count < MAX_KNOWN);
    start->known[start->known_count++] = source;
    return true;
}

/* Returns those of `groups` that the run fails. */
static uint32_t run(Hunter *hunter, LaneSet lanes, uint32_t groups, const Start *start) {
    const Job *job = hunter->hunt->job;
    job->kernel->run(hunter->bench, lanes, start, &hunter->outcome);
    hunter->work += hunter->outcome.work + RUN_WORK + job->model->expectations->len;
    uint32_t failed = 0;
    for (; groups && lanes_any(hunter->outcome.failed); groups &= groups - 1)
        if (lanes_any(
                job_group_failures(job, hunter->batch, &hunter->outcome, __builtin_ctz(groups))))
            failed |= groups & -groups;
    return failed;
}

/* Returns those of `groups` that the last run left in doubt, and adds their lanes to `doubt`. */
static uint32_t groups_in_doubt(const Hunter *hunter, uint32_t groups, Doubt *doubt) {
    uint32_t doubted = 0;
    for (; groups && lanes_any(hunter->outcome.unsure); groups &= groups - 1)
        if (job_group_doubt(hunter->hunt->job, hunter->batch, &hunter->outcome,
                            __builtin_ctz(groups), doubt))
            doubted |= groups & -groups;
    return doubted;
}

/* Returns the groups that a proof leaves open. It takes a few runs, where trying a byte's values
 * takes 256. */
static uint32_t try_proof(Hunter *hunter, Proof proof, LaneSet lanes, uint32_t groups,
                          Start start) {
    start.proof = proof;
    uint32_t left = 0;
    int forks = 0;
    for (start.choices = 0; start.choices < 1U << forks && left != groups; start.choices++) {
        left |= run(hunter, lanes, groups, &start);
        left |= groups_in_doubt(hunter, groups & ~left, &(Doubt){0});
        forks = MAX(forks, hunter->outcome.forks);
    }
    return left;
}

static bool search(Hunter *hunter, LaneSet lanes, uint32_t groups, Start start) {
    if (run(hunter, lanes, groups, &start)) {
        hunter->witness = start.entry;
        return true;
    }
    Doubt doubt = {0};
    groups = groups_in_doubt(hunter, groups, &doubt);
    if (lanes_any(hunter->outcome.doubts[DOUBT_ALL].lanes))
        groups = try_proof(hunter, PROOF_BY_SKIPPING, doubt.lanes, groups, start);
    groups = try_proof(hunter, PROOF_BY_FORKING, doubt.lanes, groups, start);
    if (!groups)
        return false;
    bool can_try = start_know(&start, doubt.blame), is_flag = source_highest(doubt.blame) == 1;
    for (int value = source_lowest(doubt.blame); value <= source_highest(doubt.blame); value++) {
        if (!can_try || (hunter->work > hunter->hunt->work_each && !is_flag) ||
            request_cancelled(hunter->hunt->job->request)) {
            hunter->left.groups |= groups;
            hunter->left.first_lane = lanes_first(&doubt.lanes);
            break;
        }
        entry_set(&start.entry, doubt.blame, value);
        if (search(hunter, doubt.lanes, groups, start))
            return true;
    }
    return false;
}

static void hunt_at(void *state, Bench *bench, uint64_t index) {
    Hunter *hunter = state;
    Hunt *hunt = hunter->hunt;
    uint_fast64_t earliest = atomic_load(&hunt->earliest);
    if (index > earliest)
        return;
    Suspect *suspect = &g_array_index(hunt->suspects, Suspect,
                                      index * hunt->stride + scramble(index) % hunt->stride);
    hunter->bench = bench;
    hunter->batch = hunt->job->kernel->load(bench, plan_batch(hunt->plan, suspect->position));
    hunter->work = 0;
    hunter->left = (Suspect){suspect->position};
    LaneSet lanes = {0};
    for (uint32_t groups = suspect->groups; groups; groups &= groups - 1)
        lanes = lanes_or(lanes, hunter->batch->members[__builtin_ctz(groups)]);
    if (lanes_any(lanes) &&
        search(hunter, lanes, suspect->groups, (Start){hunt->job->states[0], .tracks = true})) {
        hunter->found_at = index;
        while (index < earliest && !atomic_compare_exchange_weak(&hunt->earliest, &earliest, index))
            ;
        return;
    }
    *suspect = hunter->left;
    if (suspect->groups)
        atomic_store(&hunt->gave_up, true);
    hunter->all_work += hunter->work;
}

static void *begin_hunter(void *data) {
    Hunter *hunter = g_new0(Hunter, 1);
    hunter->hunt = data;
    hunter->found_at = UINT64_MAX;
    return hunter;
}

static void end_hunter(void *data, void *state, G_GNUC_UNUSED const Bench *bench) {
    Hunt *hunt = data;
    g_autofree Hunter *hunter = state;
    if (hunter->found_at == atomic_load(&hunt->earliest))
        hunt->witness = hunter->witness;
    hunt->work += hunter->all_work;
}

static void drop_cleared(GArray *suspects) {
    guint kept = 0;
    for (guint i = 0; i < suspects->len; i++)
        if (g_array_index(suspects, Suspect, i).groups)
            g_array_index(suspects, Suspect, kept++) = g_array_index(suspects, Suspect, i);
    g_array_set_size(suspects, kept);
}

/* Hunts in one of every `stride` suspects, and takes what that costs off `*budget`. Returns whether
 * it found a witness. */
static bool hunt_among(Hunt *hunt, uint64_t stride, int64_t work_each, int64_t *budget) {
    uint64_t count = hunt->suspects->len / stride;
    hunt->stride = stride;
    hunt->work_each = MIN(work_each, BATCH_WORK);
    hunt->work = 0;
    atomic_store(&hunt->gave_up, false);
    atomic_store(&hunt->earliest, UINT64_MAX);
    job_share(&(Shared){hunt->job, count, CLAMP(count / 256, 1, 16), begin_hunter, hunt_at,
                        end_hunter, hunt, count > 2 * SAMPLE_SIZE});
    *budget -= hunt->work;
    drop_cleared(hunt->suspects);
    return atomic_load(&hunt->earliest) != UINT64_MAX;
}

/* A few batches show what one costs. Where all cannot be afforded, those that need no byte to be
 * tried are cleared, which may leave few enough. */
static bool hunt_within(Hunt *hunt, int64_t budget) {
    int64_t sample_work = MIN(budget / 32, BATCH_WORK / 4);
    for (int64_t count = G_MAXINT64; hunt->suspects->len && hunt->suspects->len <= count / 2;) {
        count = hunt->suspects->len;
        int64_t share = budget / count;
        int64_t stride = MAX(count / SAMPLE_SIZE, 1);
        if (hunt_among(hunt, stride, MAX(share, sample_work), &budget))
            return true;
        bool affordable = !hunt->gave_up && hunt->work * stride <= budget;
        if (stride > 1 && hunt_among(hunt, 1, affordable ? 4 * share : 0, &budget))
            return true;
    }
    return false;
}

bool witness_hunt(const Sweep *sweep, EntryState *witness, Unsettled *unsettled) {
    const Job *job = sweep->job;
    Suspect suspect = {0};
    for (int i = 0; i < job->contract->group_count; i++)
        if (job->contract->groups[i].kind <= GROUP_KEEPS && !sweep->tally->groups[i].failed)
            suspect.groups |= 1U << i;
    g_autoptr(GArray) suspects = g_array_new(false, false, sizeof(Suspect));
    for (; suspect.groups && sweep->tally->in_doubt && suspect.position < sweep->plan->count;
         suspect.position++)
        if (sweep->marks[suspect.position] & BATCH_IN_DOUBT)
            g_array_append_val(suspects, suspect);

    Hunt hunt = {job, sweep->plan, suspects};
    bool found = hunt_within(&hunt, sweep->tally->all.failed ? work_to_score : work_to_pass);
    *witness = hunt.witness;
    /* How far other threads had come when one found a witness is a matter of chance. */
    unsettled->groups = found ? suspect.groups : 0;
    for (guint i = 0; i < suspects->len; i++)
        unsettled->groups |= g_array_index(suspects, Suspect, i).groups;
    if (suspects->len) {
        const Suspect *first = &g_array_index(suspects, Suspect, 0);
        unsettled->first =
            job_case(job, plan_batch(sweep->plan, first->position), first->first_lane, job->states);
        unsettled->first_group = __builtin_ctz(first->groups);
    }
    return found;
}
