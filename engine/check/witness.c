#include "engine/check/witness.h"

/* Budgets, in the units of LaneOutcome.work. A unit takes about 10 ns. */
enum {
    RUN_WORK = 16, /* to set up and judge a run */
    SAMPLE_SIZE = 8,
    SAMPLE_WORK = 8 << 20, /* for one batch: enough for two whole bytes of a short routine */
};
static const uint64_t work_to_pass = UINT64_C(3) << 30;   /* all of it, to prove an answer right */
static const uint64_t work_to_search = UINT64_C(1) << 26; /* where that is out of reach */
static const uint64_t work_to_score = UINT64_C(1) << 22; /* for an answer that has failed already */

typedef struct {
    const Job *job;
    const Plan *plan;
    uint32_t open_groups; /* those that have passed so far */

    const uint64_t *positions;
    uint64_t stride, work_each;
    atomic_uint_fast64_t earliest; /* the least index at which a witness has been found */

    EntryState witness;
    uint64_t most_work, all_work;
    bool gave_up;
} Hunt;

typedef struct {
    Hunt *hunt;
    Bench *bench;
    const Batch *batch;
    LaneSet concerned[DOUBT_KINDS]; /* where each kind of doubt bears on an open group */
    LaneOutcome outcome;
    uint64_t work, most_work, all_work, found_at;
    EntryState witness;
    bool gave_up;
} Hunter;

bool start_know(Start *start, Source source) {

    if (!entry_set(&start->entry, source, entry_get(&start->entry, source)))
        return false;
    g_assert(start->known_count < MAX_KNOWN);
    start->known[start->known_count++] = source;
    return true;
}

/* Returns whether the run fails a group that is still open. */
static bool run(Hunter *hunter, LaneSet lanes, const Start *start) {
    const Job *job = hunter->hunt->job;
    job->kernel->run(hunter->bench, lanes, start, &hunter->outcome);
    hunter->work += hunter->outcome.work + RUN_WORK + job->model->expectations->len;
    for (uint32_t open = hunter->hunt->open_groups; open && lanes_any(hunter->outcome.failed);
         open &= open - 1)
        if (lanes_any(
                job_group_failures(job, hunter->batch, &hunter->outcome, __builtin_ctz(open))))
            return true;
    return false;
}

/* The last run's doubt, as far as it bears on an open group. */
static Doubt open_doubt(const Hunter *hunter) {
    Doubt open = {0};
    for (int kind = DOUBT_KINDS - 1; kind >= 0; kind--) {
        const Doubt *doubt = &hunter->outcome.doubts[kind];
        if (lanes_meet(doubt->lanes, hunter->concerned[kind]))
            open = (Doubt){lanes_or(open.lanes, lanes_and(doubt->lanes, hunter->concerned[kind])),
                           doubt->blame};
    }
    return open;
}

/* A branch on junk is harmless if all is well whichever way it goes. That takes two runs to show,
 * where trying a byte's values takes 256. */
static bool is_cleared_by_forking(Hunter *hunter, LaneSet lanes, Start start) {
    start.forks = true;
    int forks = 0;
    for (start.choices = 0; start.choices < 1U << forks; start.choices++) {
        if (run(hunter, lanes, &start) || lanes_any(open_doubt(hunter).lanes))
            return false;
        forks = MAX(forks, hunter->outcome.forks);
    }
    return true;
}

static bool search(Hunter *hunter, LaneSet lanes, Start start) {
    if (run(hunter, lanes, &start)) {
        hunter->witness = start.entry;
        return true;
    }
    Doubt doubt = open_doubt(hunter);
    Source blame = doubt.blame;
    lanes = doubt.lanes;
    if (!lanes_any(lanes) || is_cleared_by_forking(hunter, lanes, start))
        return false;
    bool has_room = start_know(&start, blame);
    for (int value = source_lowest(blame); value <= source_highest(blame); value++) {
        if (!has_room || hunter->work > hunter->hunt->work_each ||
            job_cancelled(hunter->hunt->job)) {
            hunter->gave_up = true;
            break;
        }
        entry_set(&start.entry, blame, value);
        if (search(hunter, lanes, start))
            return true;
    }
    return false;
}

static void find_concerned(Hunter *hunter) {
    int keeps_group = hunter->hunt->job->contract->keeps_group;
    LaneSet of_cases = {0}, of_keeps = {0};
    for (uint32_t open = hunter->hunt->open_groups; open; open &= open - 1) {
        int group = __builtin_ctz(open);
        LaneSet *lanes = group == keeps_group ? &of_keeps : &of_cases;
        *lanes = lanes_or(*lanes, hunter->batch->members[group]);
    }
    hunter->concerned[DOUBT_ALL] = lanes_or(of_cases, of_keeps);
    hunter->concerned[DOUBT_OUTPUTS] = of_cases;
    hunter->concerned[DOUBT_KEEPS] = keeps_group < 0 ? of_cases : of_keeps;
}

static void hunt_at(void *state, Bench *bench, uint64_t index) {
    Hunter *hunter = state;
    Hunt *hunt = hunter->hunt;
    uint_fast64_t earliest = atomic_load(&hunt->earliest);
    if (index > earliest)
        return;
    hunter->bench = bench;
    hunter->batch = hunt->job->kernel->load(
        bench, plan_batch(hunt->plan, hunt->positions[index * hunt->stride]));
    hunter->work = 0;
    find_concerned(hunter);
    LaneSet lanes = hunter->concerned[DOUBT_ALL];
    if (lanes_any(lanes) && search(hunter, lanes, (Start){hunt->job->states[0], .tracks = true})) {
        hunter->found_at = index;
        while (index < earliest && !atomic_compare_exchange_weak(&hunt->earliest, &earliest, index))
            ;
    }
    hunter->most_work = MAX(hunter->most_work, hunter->work);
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
    hunt->most_work = MAX(hunt->most_work, hunter->most_work);
    hunt->all_work += hunter->all_work;
    hunt->gave_up |= hunter->gave_up;
}

/* Hunts in about `wanted` of the `count` batches, spread evenly. */
static HuntResult hunt_among(Hunt *hunt, uint64_t count, uint64_t wanted, uint64_t work_each) {
    /* An odd stride does not keep step with the bits of an input. */
    hunt->stride = wanted >= count ? 1 : (count / MAX(wanted, 1)) | 1;
    hunt->work_each = work_each;
    hunt->gave_up = hunt->stride > 1;
    atomic_store(&hunt->earliest, UINT64_MAX);
    uint64_t taken = (count + hunt->stride - 1) / hunt->stride;
    job_share(&(Shared){hunt->job, taken, CLAMP(taken / 256, 1, 16), begin_hunter, hunt_at,
                        end_hunter, hunt, hunt->stride == 1 && count > SAMPLE_SIZE});
    return atomic_load(&hunt->earliest) != UINT64_MAX ? HUNT_FOUND
           : hunt->gave_up                            ? HUNT_GAVE_UP
                                                      : HUNT_CLEARED;
}

HuntResult witness_hunt(const Sweep *sweep, EntryState *witness) {
    const Contract *contract = sweep->job->contract;
    g_autoptr(GArray) positions = g_array_new(false, false, sizeof(uint64_t));
    for (uint64_t position = 0; position < sweep->plan->count; position++)
        if (sweep->marks[position] & BATCH_IN_DOUBT)
            g_array_append_val(positions, position);
    Hunt hunt = {sweep->job, sweep->plan, .positions = (const uint64_t *)positions->data};
    for (int i = 0; i < contract->group_count; i++)
        if (contract->groups[i].kind <= GROUP_KEEPS && !sweep->tally->groups[i].failed)
            hunt.open_groups |= 1U << i;

    uint64_t count = positions->len;
    if (!count || !hunt.open_groups)
        return HUNT_CLEARED;

    /* A few batches show what one costs, and so whether all can be afforded. */
    bool has_failed = sweep->tally->all.failed;
    uint64_t budget = has_failed ? work_to_score : work_to_pass;
    uint64_t sample = MIN(count, SAMPLE_SIZE), sample_work = MIN(budget / 32, SAMPLE_WORK);
    HuntResult result = hunt_among(&hunt, count, sample, sample_work);
    if (result == HUNT_GAVE_UP) {
        uint64_t usual = hunt.all_work / sample + 1, wanted = count;
        if (usual > budget / count)
            wanted = MIN(budget, work_to_search) / usual;
        uint64_t each = MAX(2 * hunt.most_work, MIN(budget, work_to_search) / MAX(wanted, 1));
        result = hunt_among(&hunt, count, wanted, has_failed ? each : MAX(each, SAMPLE_WORK / 32));
    }
    *witness = hunt.witness;
    return result;
}
