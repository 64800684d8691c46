#include "engine/check/boundary.h"

#include <string.h>

enum { MOST_DECISIONS = 96, MOST_STEPS = 30000, SCAN_POINTS = 256, RANDOM_BASES = 24 };
enum { MOST_WORK = 6000000, WORK_OF_A_RUN = 200, RANDOM_CASES = 400 };
enum { NOT_REACHED, WENT_NO, WENT_YES };

typedef struct {
    uint8_t went[MOST_DECISIONS];
} Ways;

typedef struct {
    Exploration *exploration;
    const Contract *contract;
    const Input *inputs;
    uint8_t decision_at[PROGRAM_ROM_SIZE]; /* an index into the next two, plus 1 */
    Boundary found[MOST_DECISIONS];
    int cost[MOST_DECISIONS]; /* of the pair that was found, as an example; 0 for none */
    int decision_count;
    GArray *ways; /* for each of the exploration's cases */
    int work;
    uint32_t seed;
} Explorer;

Place opcode_deciding_flag(const Opcode *opcode) {
    if (opcode->mode != MODE_RELATIVE && opcode->mnemonic != OP_ADC && opcode->mnemonic != OP_SBC)
        return PLACE_NOWHERE;
    Place flag = PLACE_C;
    while (!opcode_reads(opcode, flag))
        flag++;
    return flag;
}

bool step_decides_yes(const ReplayStep *step) {
    Mnemonic mnemonic = step->opcode->mnemonic;
    bool on_clear =
        mnemonic == OP_BCC || mnemonic == OP_BNE || mnemonic == OP_BPL || mnemonic == OP_BVC;
    return registers_get(&step->before, opcode_deciding_flag(step->opcode)) != on_clear;
}

Replay *exploration_run(Exploration *exploration, const Case *which) {
    const Subject *subject = exploration->subject;
    g_autofree int32_t *terms = terms_evaluate(&subject->model->terms, which->values);
    if (!terms[subject->model->legal])
        return NULL;
    trial_give_inputs(&exploration->start, subject, terms);
    g_autoptr(Replay) replay =
        replay_new(&exploration->start, subject->contract->has_pads, MOST_STEPS);
    return replay->pc == RETURN_ADDRESS ? g_steal_pointer(&replay) : NULL;
}

/* -1 for a step that decides nothing. */
static int decision_of(Explorer *self, const ReplayStep *step) {
    uint8_t *slot = &self->decision_at[step->pc - PROGRAM_ROM_START];
    if (!*slot && self->decision_count < MOST_DECISIONS &&
        opcode_deciding_flag(step->opcode) != PLACE_NOWHERE) {
        self->found[self->decision_count] = (Boundary){step->pc, .guard = -1};
        *slot = ++self->decision_count;
    }
    return *slot - 1;
}

static Replay *try_case(Explorer *self, const Case *which) {
    Replay *replay = exploration_run(self->exploration, which);
    self->work += WORK_OF_A_RUN + (replay ? (int)replay->steps->len : WORK_OF_A_RUN * 10);
    if (!replay)
        return NULL;
    Ways ways = {0};
    for (int i = 0; i < (int)replay->steps->len; i++) {
        int decision = decision_of(self, replay_step(replay, i));
        if (decision >= 0 && !ways.went[decision])
            ways.went[decision] = step_decides_yes(replay_step(replay, i)) ? WENT_YES : WENT_NO;
    }
    g_array_append_val(self->ways, ways);
    g_array_append_val(self->exploration->cases, *which);
    self->exploration->max_cycles = MAX(self->exploration->max_cycles, replay->cycles);
    return replay;
}

/* The step at which two runs first decide differently, or -1. */
static int parting_step(Explorer *self, const Replay *one, const Replay *other) {
    for (int i = 0; one && other && i < (int)MIN(one->steps->len, other->steps->len); i++) {
        const ReplayStep *a = replay_step(one, i), *b = replay_step(other, i);
        if (a->pc != b->pc)
            break;
        if (decision_of(self, a) >= 0 && step_decides_yes(a) != step_decides_yes(b))
            return i;
    }
    return -1;
}

static bool holds_flags(const Input *input) {
    return input->variable->display >= DISPLAY_BINARY && !input->values;
}

static uint32_t differing_outputs(const Explorer *self, const Replay *one, const Replay *other) {
    const Subject *subject = self->exploration->subject;
    uint32_t outputs = 0;
    for (int i = 0; i < self->contract->output_count; i++) {
        const Variable *output = self->contract->outputs[i];
        for (int element = 0; element < MAX(output->count, 1); element++)
            if (replay_value(one, subject, output, element) !=
                replay_value(other, subject, output, element))
                outputs |= 1U << i;
    }
    return outputs;
}

/* The best example parts in a loop's first round, has few buttons held, and no made-up data. */
static void note_pair(Explorer *self, const Case cases[2], int input, const Replay *one,
                      const Replay *other) {
    int step = parting_step(self, one, other);
    if (step < 0)
        return;
    int decision = decision_of(self, replay_step(one, step));
    Boundary *boundary = &self->found[decision];
    int cost = self->inputs[input].variable->place == PLACE_NOWHERE ? 1000 : 1;
    for (int i = 0; i < step; i++)
        cost += replay_step(one, i)->pc == boundary->address ? 16 : 0;
    for (int i = 0; i < self->contract->input_count; i++)
        cost += holds_flags(&self->inputs[i]) ? __builtin_popcount(cases[1].values[i]) : 0;
    boundary->outputs |= differing_outputs(self, one, other);
    if (self->cost[decision] && self->cost[decision] <= cost)
        return;
    self->cost[decision] = cost;
    boundary->input = input;
    boundary->step = step;
    memcpy(boundary->cases, cases, sizeof boundary->cases);
}

static Case with_value(const Explorer *self, Case base, int input, uint32_t index) {
    base.values[input] = input_value(&self->inputs[input], index);
    return base;
}

/* `one` and `other` are the runs at the indexes `low` and `high`. */
static void bisect(Explorer *self, const Case *base, int input, uint32_t low, uint32_t high,
                   const Replay *one, const Replay *other) {
    if (high - low == 1) {
        Case cases[] = {with_value(self, *base, input, low), with_value(self, *base, input, high)};
        note_pair(self, cases, input, one, other);
    } else if (parting_step(self, one, other) >= 0) {
        uint32_t middle = low + (high - low) / 2;
        Case which = with_value(self, *base, input, middle);
        g_autoptr(Replay) between = try_case(self, &which);
        if (parting_step(self, one, between) >= 0)
            bisect(self, base, input, low, middle, one, between);
        else
            bisect(self, base, input, middle, high, between, other);
    }
}

static void scan_values(Explorer *self, const Case *base, int input) {
    uint32_t count = self->inputs[input].count, stride = count / SCAN_POINTS + (count > 256);
    if (self->inputs[input].variable->place == PLACE_NOWHERE)
        count = MIN(count, 8);
    g_autoptr(Replay) before = NULL;
    for (uint32_t index = 0, last = 0; index < count; last = index++) {
        if (index > SCAN_POINTS)
            index = MIN(last + MAX(stride, 1), count - 1);
        Case which = with_value(self, *base, input, index);
        Replay *replay = try_case(self, &which);
        if (index)
            bisect(self, base, input, last, index, before, replay);
        g_clear_pointer(&before, replay_free);
        before = replay;
    }
}

static void scan_bits(Explorer *self, const Case *base, int input) {
    for (int32_t bit = 1; bit <= self->inputs[input].high; bit <<= 1) {
        Case cases[] = {*base, *base};
        cases[0].values[input] &= ~bit;
        cases[1].values[input] |= bit;
        if (cases[0].values[input] < self->inputs[input].low ||
            cases[1].values[input] > self->inputs[input].high)
            continue;
        g_autoptr(Replay) one = try_case(self, &cases[0]);
        g_autoptr(Replay) other = try_case(self, &cases[1]);
        note_pair(self, cases, input, one, other);
    }
}

static void scan(Explorer *self, const Case *base) {
    for (int i = 0; i < self->contract->input_count && self->work < MOST_WORK; i++)
        (holds_flags(&self->inputs[i]) ? scan_bits : scan_values)(self, base, i);
}

/* Small values that differ, which a reader can follow in their head. */
static Case typical_case(const Explorer *self) {
    static const uint32_t bytes[] = {13, 5, 40, 100}, words[] = {0x0340, 0x0125};
    Case which = case_first(self->contract);
    for (int i = 0; i < self->contract->input_count; i++) {
        const Input *input = &self->inputs[i];
        uint32_t index = input->count > 0x400 ? words[i % 2] : bytes[i % 4];
        if (input->low < 0 && !input->values)
            index -= input->low;
        if (input->variable->place == PLACE_NOWHERE)
            index = 3;
        which = with_value(self, which, i, index < input->count ? index : input->count / 3);
    }
    return which;
}

static Case random_case(Explorer *self) {
    Case which = case_first(self->contract);
    for (int i = 0; i < self->contract->input_count; i++)
        which = with_value(self, which, i, scramble(++self->seed) % self->inputs[i].count);
    return which;
}

static void try_only(Explorer *self, const Case *which) {
    Replay *replay = try_case(self, which);
    g_clear_pointer(&replay, replay_free);
}

/* A branch that lies behind a rare condition needs a scan from a case that gets there. */
static void scan_if_rare(Explorer *self, int decision) {
    Case first = {0};
    int reached = 0;
    for (guint i = 0; i < self->ways->len; i++)
        if (g_array_index(self->ways, Ways, i).went[decision] && !reached++)
            first = g_array_index(self->exploration->cases, Case, i);
    if (!self->cost[decision] && reached && reached < SCAN_POINTS)
        scan(self, &first);
}

static void scan_all(Explorer *self) {
    g_autoptr(GArray) bases = g_array_copy(self->contract->examples);
    Case typical = typical_case(self);
    g_array_append_val(bases, typical);
    for (guint i = 0; i < bases->len; i++)
        try_only(self, &g_array_index(bases, Case, i));
    g_array_set_size(bases, MIN(bases->len, 2));
    for (int i = 0; i < self->contract->input_count; i++)
        for (int32_t bit = 1; holds_flags(&self->inputs[i]) && bit <= self->inputs[i].high;
             bit <<= 1) {
            Case held = typical;
            held.values[i] = MAX(bit, self->inputs[i].low);
            g_array_append_val(bases, held);
        }
    for (int i = 0; i < RANDOM_CASES && self->work < MOST_WORK / 4; i++) {
        Case which = random_case(self);
        try_only(self, &which);
        if (i < RANDOM_BASES)
            g_array_append_val(bases, which);
    }
    for (guint i = 0; i < bases->len; i++)
        scan(self, &g_array_index(bases, Case, i));
    for (int i = 0; i < self->decision_count; i++)
        scan_if_rare(self, i);
}

/* A condition is kept when it is nearly always right. */
static void explain(const Explorer *self, int decision, Boundary *boundary) {
    if (self->inputs[boundary->input].variable->place == PLACE_NOWHERE)
        return;
    g_autoptr(GArray) conditions =
        conditions_between(boundary->cases, boundary->input, self->contract->input_count);
    int fewest = INT_MAX;
    for (guint c = 0; c < conditions->len; c++) {
        Condition condition = g_array_index(conditions, Condition, c);
        int reached = 0, yes = 0, wrong = 0;
        for (guint i = 0; i < self->ways->len; i++) {
            int went = g_array_index(self->ways, Ways, i).went[decision];
            const Case *which = &g_array_index(self->exploration->cases, Case, i);
            reached += went != NOT_REACHED;
            yes += went == WENT_YES;
            wrong += went && condition_holds(&condition, which->values) != (went == WENT_YES);
        }
        condition.negated = wrong > reached / 2;
        wrong = MIN(wrong, reached - wrong);
        if (wrong >= fewest || !yes || yes == reached || wrong * 16 > reached ||
            (wrong &&
             (condition.kind == CONDITION_EQUAL || condition.kind == CONDITION_LOW_EQUAL)) ||
            self->inputs[condition.y].variable->place == PLACE_NOWHERE)
            continue;
        fewest = wrong;
        boundary->condition = condition;
        boundary->exact = !wrong;
    }
}

static void find_guard(Explorer *self, Boundary *boundary) {
    const GArray *boundaries = self->exploration->boundaries;
    int decision = self->decision_at[boundary->address - PROGRAM_ROM_START] - 1;
    for (guint g = 0; g < boundaries->len; g++) {
        const Boundary *guard = &g_array_index(boundaries, Boundary, g);
        if (guard == boundary || guard->condition.kind != CONDITION_BIT || !guard->exact)
            continue;
        bool seen[2] = {0};
        for (guint i = 0; i < self->ways->len; i++)
            if (g_array_index(self->ways, Ways, i).went[decision])
                seen[condition_holds(&guard->condition,
                                     g_array_index(self->exploration->cases, Case, i).values)] =
                    true;
        if (seen[0] == seen[1] || (boundary->guard >= 0 && seen[0] != guard->condition.negated))
            continue;
        boundary->guard = (int)g;
        boundary->guard_condition = guard->condition;
        boundary->guard_condition.negated ^= seen[0];
    }
}

static int compare_boundaries(const void *one, const void *other) {
    return ((const Boundary *)one)->address - ((const Boundary *)other)->address;
}

Exploration *explore_boundaries(const CheckRequest *request, Diagnostics *diagnostics) {
    const Contract *contract = request->contract;
    const Model *model = &contract->models[0];
    g_autoptr(Program) program = subject_assemble(request, model, request->answer, diagnostics);
    Subject *subject =
        program ? subject_new(contract, model, program, request->answer.path, diagnostics) : NULL;
    if (!subject)
        return NULL;
    Exploration *exploration = g_new0(Exploration, 1);
    exploration->subject = subject;
    GArray *boundaries = exploration->boundaries = g_array_new(false, false, sizeof(Boundary));
    exploration->cases = g_array_new(false, false, sizeof(Case));
    Case first = case_first(contract);
    g_autofree int32_t *terms = terms_evaluate(&model->terms, first.values);
    trial_prepare(&exploration->start, subject, &first, terms);

    g_autoptr(GArray) ways = g_array_new(false, false, sizeof(Ways));
    g_autofree Explorer *self = g_new(Explorer, 1);
    *self = (Explorer){exploration, contract, model->inputs, .ways = ways};
    scan_all(self);
    for (int i = 0; i < self->decision_count; i++) {
        if (!self->cost[i])
            continue;
        explain(self, i, &self->found[i]);
        g_array_append_val(boundaries, self->found[i]);
    }
    g_array_sort(boundaries, compare_boundaries);
    for (guint i = 0; i < boundaries->len; i++)
        find_guard(self, &g_array_index(boundaries, Boundary, i));
    return exploration;
}

void exploration_free(Exploration *exploration) {
    subject_free(exploration->subject);
    g_array_unref(exploration->boundaries);
    g_array_unref(exploration->cases);
    g_free(exploration);
}
