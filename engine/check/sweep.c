#include "engine/check/sweep.h"

enum { CHUNK = 128 };
enum { LANE_SHIFT = 4, POSITION_SHIFT = 12, CONSTANTS_SHIFT = 48, BUTTONS_SHIFT = 52 };

typedef struct {
    const Sweep *sweep;
    Tally tally;
    LaneOutcome outcome;

    /* Of the batch in hand. */
    uint64_t position;
    LaneSet failed, group_failed[MAX_GROUPS];
} Sweeper;

/* Every member of a tally up to `runaway_work` is a Count. */
enum { COUNTS = offsetof(Tally, runaway_work) / sizeof(Count) };

void tally_init(Tally *tally) {
    *tally = (Tally){.min_cycles = G_MAXINT};
    for (Count *count = (Count *)tally; count < (Count *)tally + COUNTS; count++)
        count->rank = NO_FAILURE;
}

void tally_add(Tally *tally, const Tally *more) {
    const Count *other = (const Count *)more;
    for (Count *count = (Count *)tally; count < (Count *)tally + COUNTS; count++, other++) {
        count->cases += other->cases;
        count->failed += other->failed;
        if (other->rank < count->rank) {
            count->rank = other->rank;
            count->simplest = other->simplest;
        }
    }
    tally->runaway_work += more->runaway_work;
    tally->in_doubt |= more->in_doubt;
    tally->min_cycles = MIN(tally->min_cycles, more->min_cycles);
    tally->max_cycles = MAX(tally->max_cycles, more->max_cycles);
}

Rank rank_of(const Job *job, const Batch *batch, uint64_t position, int lane, int state) {
    Rank buttons = 0;
    for (uint32_t pads = job->contract->pad_inputs; pads; pads &= pads - 1)
        buttons += __builtin_popcount(batch_input(batch, __builtin_ctz(pads), lane) & 0xFF);
    return buttons << BUTTONS_SHIFT | (Rank)job->constants << CONSTANTS_SHIFT |
           position << POSITION_SHIFT | lane << LANE_SHIFT | state;
}

Case ranked_case(const Job *job, const Plan *plan, Rank rank) {
    uint64_t position = (rank & (((Rank)1 << CONSTANTS_SHIFT) - 1)) >> POSITION_SHIFT;
    return job_case(job, plan_batch(plan, position), (int)((rank >> LANE_SHIFT) % LANES),
                    &job->states[rank % MAX_STATES]);
}

static void offer(Sweeper *sweeper, Count *count, const Batch *batch, LaneSet lanes, int state) {
    const Job *job = sweeper->sweep->job;
    if (!lanes_any(lanes))
        return;
    if (!(job->contract->pad_inputs >> job->domain.first_inner))
        lanes = lanes_only(lanes_first(&lanes));
    Rank rank = count->rank;
    int lane;
    FOR_EACH_LANE (lane, lanes) {
        Rank own = rank_of(job, batch, sweeper->position, lane, state);
        rank = MIN(rank, own);
    }
    if (rank < count->rank) {
        count->rank = rank;
        count->simplest = ranked_case(job, sweeper->sweep->plan, rank);
    }
}

static void note_failures(void *data, const Batch *batch, const LaneOutcome *outcome, int state) {
    Sweeper *sweeper = data;
    const Job *job = sweeper->sweep->job;
    sweeper->failed = lanes_or(sweeper->failed, outcome->failed);
    offer(sweeper, &sweeper->tally.all, batch, outcome->failed, state);
    for (int group = 0; group < job->contract->group_count; group++) {
        LaneSet failed = job_group_failures(job, batch, outcome, group);
        sweeper->group_failed[group] = lanes_or(sweeper->group_failed[group], failed);
        offer(sweeper, &sweeper->tally.groups[group], batch, failed, state);
    }
    if (outcome->runaway)
        sweeper->tally.runaway_work += outcome->work;
}

LaneSet sweep_batch(const Job *job, Bench *bench, const Batch *batch, LaneOutcome *outcome,
                    FailureVisitor visit, void *data) {
    Start start;
    start.known_count = 0;
    start.proof = PROOF_NONE;
    LaneSet lanes = batch->legal, unsure = {0}, lost = {0};
    int states = job->tries_other_states ? job->state_count : 1;
    for (int state = 0; state < states && lanes_any(lanes); state++) {
        start.entry = job->states[state];
        start.tracks = state == 0;
        job->kernel->run(bench, lanes, &start, outcome);
        if (lanes_any(outcome->failed))
            visit(data, batch, outcome, state);
        if (state == 0) {
            lanes = outcome->unsure;
            for (int kind = 0;
                 lanes_any(lanes) && kind < DOUBT_OUTPUT + job->contract->output_count; kind++)
                if (kind != DOUBT_KEEPS)
                    unsure = lanes_or(unsure, outcome->doubts[kind].lanes);
        }
        lost = lanes_or(lost, outcome->lost);
        LaneSet settled = job->contract->keeps_group < 0 ? lost : lanes_without(lost, unsure);
        lanes = lanes_without(lanes, lanes_or(outcome->broke, settled));
    }
    return lanes;
}

static void count_failures(Sweeper *sweeper, const Batch *batch) {
    const Contract *contract = sweeper->sweep->job->contract;
    Tally *tally = &sweeper->tally;
    tally->all.failed += lanes_count(sweeper->failed);
    for (int i = 0; i < contract->subset_count; i++)
        tally->subsets[i].failed += lanes_count(lanes_and(sweeper->failed, batch->subsets[i]));
    for (int i = 0; i < contract->group_count; i++) {
        if (lanes_any(sweeper->group_failed[i]))
            tally->groups[i].failed += lanes_count(sweeper->group_failed[i]);
        sweeper->group_failed[i] = (LaneSet){0};
    }
    sweeper->failed = (LaneSet){0};
}

static void count_cases(Sweeper *sweeper, const Batch *batch) {
    const Contract *contract = sweeper->sweep->job->contract;
    Tally *tally = &sweeper->tally;
    tally->all.cases += batch->legal_count;
    for (int i = 0; i < contract->group_count; i++)
        tally->groups[i].cases += batch->member_counts[i];
    for (int i = 0; i < contract->subset_count; i++)
        if (lanes_any(batch->subsets[i]))
            tally->subsets[i].cases += lanes_count(batch->subsets[i]);
    if (lanes_any(batch->uncovered))
        offer(sweeper, &tally->uncovered, batch, batch->uncovered, 0);
}

static void sweep_position(void *state, Bench *bench, uint64_t position) {
    Sweeper *sweeper = state;
    const Sweep *sweep = sweeper->sweep;
    const Job *job = sweep->job;
    const Batch *batch = job->kernel->load(bench, plan_batch(sweep->plan, position));
    sweeper->position = position;
    count_cases(sweeper, batch);
    if (!job->answer || !batch->legal_count)
        return;
    LaneSet in_doubt = sweep_batch(job, bench, batch, &sweeper->outcome, note_failures, sweeper);
    if (job->solution)
        offer(sweeper, &sweeper->tally.solution_broke, batch, sweeper->outcome.solution_broke, 0);
    bool failed = lanes_any(sweeper->failed);
    if (failed)
        count_failures(sweeper, batch);
    sweeper->tally.in_doubt |= lanes_any(in_doubt);
    if (sweep->marks)
        sweep->marks[position] =
            (failed ? BATCH_FAILED : 0) | (lanes_any(in_doubt) ? BATCH_IN_DOUBT : 0);
}

static void *begin_sweeper(void *data) {
    Sweeper *sweeper = g_new0(Sweeper, 1);
    sweeper->sweep = data;
    tally_init(&sweeper->tally);
    return sweeper;
}

static void end_sweeper(void *data, void *state, const Bench *bench) {
    const Sweep *sweep = data;
    const Subject *answer = sweep->job->answer;
    g_autofree Sweeper *sweeper = state;
    if (answer) {
        const Sightings *sightings = sweep->job->kernel->sightings(bench);
        sweeper->tally.min_cycles = sightings->min_cycles;
        sweeper->tally.max_cycles = sightings->max_cycles;
        for (guint i = 0; sweep->seen && i < answer->code_addresses->len; i++) {
            uint16_t address = g_array_index(answer->code_addresses, uint16_t, i);
            sweep->seen[address] |= sightings->seen[address];
        }
    }
    tally_add(sweep->tally, &sweeper->tally);
}

void sweep_run(const Sweep *sweep) {
    tally_init(sweep->tally);
    job_share(&(Shared){sweep->job, sweep->plan->count, CHUNK, begin_sweeper, sweep_position,
                        end_sweeper, (void *)sweep, sweep->reports_progress});
}
