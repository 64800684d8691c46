/* A bench: sets up each call, runs it, and judges what it left. KERNEL names this build of it. */
#include "engine/check/lanes/columns.h"
#include "engine/check/lanes/execute.h"

struct Bench {
    Columns columns;
    Machine *answer, *solution;
};

static Machine *machine_new(const Subject *subject) {
    if (!subject)
        return NULL;
    Machine *machine = g_aligned_alloc0(1, sizeof(Machine), _Alignof(Machine));
    machine->subject = subject;
    machine->sightings.min_cycles = G_MAXINT;
    return machine;
}

static void free_cells(Cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_aligned_free(cells[i].own);
}

static void machine_free(Machine *machine) {
    if (!machine)
        return;
    free_cells(machine->registers, G_N_ELEMENTS(machine->registers));
    free_cells(machine->fetched, G_N_ELEMENTS(machine->fetched));
    free_cells(machine->ram, G_N_ELEMENTS(machine->ram));
    g_aligned_free(machine);
}

static void set_registers(Machine *machine) {
    const Start *start = &machine->start;
    const EntryState *entry = &start->entry;
    uint8_t status = entry->status;
    const uint8_t values[] = {entry->a,         entry->x, entry->y,   status << 7,
                              ~status & FLAG_Z, status,   status << 1};
    for (Place place = PLACE_A; place <= PLACE_V; place++)
        set_unset(machine, &machine->registers[place], SOURCE_A + place, values[place], place + 1);
    Cell *modes = &machine->registers[MODES];
    bool knows_d = start_knows(start, SOURCE_D), knows_i = start_knows(start, SOURCE_I);
    set_known(modes, &splats[status & (FLAG_D | FLAG_I)]);
    modes->unknown = &splats[(knows_d ? 0 : FLAG_D) | (knows_i ? 0 : FLAG_I)];
    modes->blame = knows_d ? SOURCE_I : SOURCE_D;
}

INLINE void give_ram(Machine *machine, uint16_t address, const Plane *value) {
    machine->ram[address].run = machine->run;
    set_known(&machine->ram[address], value);
}

static void give_flag(Machine *machine, Place place, const Plane *bits) {
    Plane *value = &machine->given_flags[place - PLACE_C];
    FOR_EACH_VECTOR (v)
        value->vectors[v] = place == PLACE_Z ? bits->vectors[v] ^ 1 : -bits->vectors[v];
    set_known(&machine->registers[place], value);
}

INLINE void give(Machine *machine, const Load *load, const Slot *slot) {
    const Variable *variable = load->variable;
    Place place = variable->place;
    if (place == PLACE_MEMORY) {
        uint16_t address = subject_address(machine->subject, variable, load->element);
        for (int half = 0; half < variable->width; half++)
            give_ram(machine, address + half, slot->bytes[half]);
    } else if (place <= PLACE_Y) {
        set_known(&machine->registers[place], slot->bytes[0]);
    } else if (place <= PLACE_V) {
        give_flag(machine, place, slot->bytes[0]);
    } else if (place != PLACE_NOWHERE) {
        memcpy(machine->pads.held[place - PLACE_PAD_1], slot->bytes[0], LANES);
    }
}

static void call_routine(Machine *machine, const Columns *columns, const LaneSet *lanes,
                         const Start *start, LaneOutcome *outcome) {
    outcome->broke = outcome->lost = outcome->unsure = (LaneSet){0};
    for (int kind = 0; kind < DOUBT_OUTPUT + columns->contract->output_count; kind++)
        outcome->doubts[kind].lanes = (LaneSet){0};
    outcome->runaway = false;
    outcome->forks = outcome->work = 0;
    outcome->fault = FAULT_NONE;
    machine->start = *start;
    machine->outcome = outcome;
    machine->run++;
    machine->next_tag = TAG_FIRST_IN_RAM;
    machine->entry_stack = start->entry.stack_pointer;
    machine->stack_is_known = start_knows(start, SOURCE_STACK);
    machine->has_read_hardware = false;
    machine->ledgers[0].count = machine->ledgers[1].count = 0;
    machine->returned = (LaneSet){0};
    FOR_EACH_VECTOR (v)
        machine->extra_cycles[0].vectors[v] = machine->extra_cycles[1].vectors[v] = splat(0);
    if (columns->contract->has_pads) {
        /* The last reader left the pads shifted out, so they give only ones until strobed. */
        machine->pads = (Pads){0};
        memset(machine->pads.shift, 0xFF, sizeof machine->pads.shift);
    }
    set_registers(machine);
    const GArray *loads = columns->model->loads;
    for (guint i = 0; i < loads->len; i++) {
        const Load *load = &g_array_index(loads, Load, i);
        give(machine, load, &columns->slots[load->value]);
    }
    for (int depth = 1; depth <= 2; depth++)
        give_ram(machine, STACK_START + machine->entry_stack + depth, &splats[RETURN_BYTE]);
    park(machine, &(Party){*lanes, (uint32_t)machine->entry_stack << 16 | machine->subject->entry});
    run_parties(machine);
}

/* One byte of an output. A flag is turned into 0 or 1. */
INLINE const Cell *output_cell(Machine *machine, const Expectation *expectation, int half) {
    const Variable *variable = expectation->variable;
    Place place = variable->place;
    if (place == PLACE_MEMORY)
        return ram_cell(machine,
                        subject_address(machine->subject, variable, expectation->element) + half);
    const Cell *cell = &machine->registers[place];
    if (place <= PLACE_Y)
        return cell;
    Cell *bit = &machine->fetched[0];
    Storage *own = storage_of(bit);
    set_known(bit, &own->value);
    FOR_EACH_VECTOR (v)
        own->value.vectors[v] = flag_is_set(cell, place, v) >> 7;
    if (is_tainted(cell)) {
        FOR_EACH_VECTOR (v)
            own->unknown.vectors[v] = flag_is_unknown(cell, place, v) >> 7;
        bit->unknown = &own->unknown;
        bit->blame = cell->blame;
    }
    return bit;
}

INLINE void need_known_bits(Machine *machine, int kind, const Cell *cell, const Plane *mask) {
    if (is_tainted(cell))
        add_doubt(machine, kind,
                  lanes_and(machine->returned, LANES_WHERE(v, WHERE((cell->unknown->vectors[v] &
                                                                     mask->vectors[v]) != 0))),
                  cell->blame);
}

/* Unknown bits do no harm where the least and the most that they allow are both in the range. */
static void need_within(Machine *machine, int kind, const Cell *cell, const Plane *value,
                        const Plane *spread, const Plane *mask) {
    Plane unsure;
    for (int v = 0; v < VECTORS; v++) {
        byte unknown = cell->unknown->vectors[v] & mask->vectors[v];
        byte least = (cell->value->vectors[v] & mask->vectors[v] & ~unknown) -
                     (value->vectors[v] & mask->vectors[v]);
        byte most = least + unknown;
        unsure.vectors[v] =
            WHERE(unknown != 0) & (WHERE(most < least) | WHERE(most > spread->vectors[v]));
    }
    add_doubt(machine, kind, lanes_and(machine->returned, LANES_WHERE(v, unsure.vectors[v])),
              cell->blame);
}

/* The parts of a buffer that the solution leaves unset are free. */
static LaneSet differs_from_solution(Bench *bench, const Expectation *expectation) {
    LaneSet wrong = {0};
    for (int half = 0; half < expectation->variable->width; half++) {
        const Cell *actual = output_cell(bench->answer, expectation, half);
        const Cell *wanted = output_cell(bench->solution, expectation, half);
        Plane mask;
        FOR_EACH_VECTOR (v)
            mask.vectors[v] =
                expectation->variable->count ? ~wanted->unknown->vectors[v] : splat(0xFF);
        need_known_bits(bench->answer, DOUBT_OUTPUT + expectation->output, actual, &mask);
        wrong = lanes_or(
            wrong, LANES_WHERE(v, WHERE(((actual->value->vectors[v] ^ wanted->value->vectors[v]) &
                                         mask.vectors[v]) != 0)));
    }
    return wrong;
}

/* expectation_accepts(), negated, in every lane. */
INLINE LaneSet differs_from_formula(Bench *bench, const Expectation *expectation) {
    const Slot *slots = bench->columns.slots;
    const Plane *const *value = slots[expectation->accepted.value].bytes;
    const Plane *const *spread = slots[expectation->accepted.spread].bytes;
    const Plane *const *mask = slots[expectation->accepted.mask].bytes;
    if (mask[0] == ZEROS && expectation->variable->width == 1)
        return (LaneSet){0};
    const Cell *low = output_cell(bench->answer, expectation, 0);
    int kind = DOUBT_OUTPUT + expectation->output;
    if (is_tainted(low) && expectation->variable->width == 1)
        need_within(bench->answer, kind, low, value[0], spread[0], mask[0]);
    else
        need_known_bits(bench->answer, kind, low, mask[0]);
#define MASKED(plane, half) ((plane)->vectors[v] & mask[half]->vectors[v])
#define LOW_TOO_FAR                                                                                \
    WHERE((byte)(MASKED(low->value, 0) - MASKED(value[0], 0)) > spread[0]->vectors[v])
    if (expectation->variable->width == 1)
        return LANES_WHERE(v, LOW_TOO_FAR);
    const Cell *high = output_cell(bench->answer, expectation, 1);
    need_known_bits(bench->answer, kind, high, mask[1]);
    Plane wrong;
    FOR_EACH_VECTOR (v) {
        byte borrow = WHERE(MASKED(low->value, 0) < MASKED(value[0], 0));
        byte distance = MASKED(high->value, 1) - MASKED(value[1], 1) + borrow;
        wrong.vectors[v] = WHERE(distance > spread[1]->vectors[v]) |
                           (WHERE(distance == spread[1]->vectors[v]) & LOW_TOO_FAR);
    }
    return LANES_WHERE(v, wrong.vectors[v]);
#undef LOW_TOO_FAR
#undef MASKED
}

static void judge_inputs(Machine *machine) {
    const GArray *kept = machine->subject->kept;
    for (guint i = 0; i < kept->len; i++) {
        uint16_t address = g_array_index(kept, uint16_t, i);
        const Cell *cell = &machine->ram[address];
        if (cell->value == cell->initial && !is_tainted(cell))
            continue;
        need_known_bits(machine, DOUBT_ALL, cell, ONES);
        LaneSet changed = lanes_without(machine->returned, lanes_equal(cell->value, cell->initial));
        fail(machine, changed, FAULT_CHANGED_INPUT, address);
    }
}

static void judge_register(Machine *machine, Place place, bool is_input) {
    const Cell *cell = &machine->registers[place], before = {cell->initial};
    LaneOutcome *outcome = machine->outcome;
    bool followed = !is_input && !start_knows(&machine->start, SOURCE_A + place);
    const Plane *own_tag = followed ? &splats[place + 1] : ZEROS;
    if (cell->value == cell->initial && cell->tag == own_tag && (followed || !is_tainted(cell)))
        return;
    LaneSet lost =
        place <= PLACE_Y
            ? lanes_not(lanes_equal(cell->value, cell->initial))
            : LANES_WHERE(v, flag_is_set(cell, place, v) ^ flag_is_set(&before, place, v));
    LaneSet unsure =
        followed ? lanes_not(lanes_equal(cell->tag, own_tag)) : lanes_nonzero(cell->unknown);

    outcome->lost = lanes_or(outcome->lost, lanes_and(lost, machine->returned));
    add_doubt(machine, DOUBT_KEEPS, lanes_and(unsure, machine->returned),
              followed ? SOURCE_A + place : cell->blame);
}

static void judge_outputs(Bench *bench, LaneOutcome *outcome) {
    const GArray *expectations = bench->columns.model->expectations;
    LaneSet judged = lanes_without(bench->answer->returned, outcome->broke);
    outcome->failed = lanes_or(outcome->broke, outcome->lost);
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = &g_array_index(expectations, Expectation, i);
        LaneSet wrong = lanes_and(judged, expectation->from_solution
                                              ? differs_from_solution(bench, expectation)
                                              : differs_from_formula(bench, expectation));
        LaneSet *all = &outcome->wrong[expectation->output];
        *all = expectation->element ? lanes_or(*all, wrong) : wrong;
        outcome->failed = lanes_or(outcome->failed, wrong);
    }
}

static void bench_run(Bench *bench, LaneSet lanes, const Start *start, LaneOutcome *outcome) {
    const Contract *contract = bench->columns.contract;

    if (bench->solution) {
        call_routine(bench->solution, &bench->columns, &lanes,
                     &(Start){usual_entry_states[0], true}, outcome);
        outcome->solution_broke = outcome->broke;
    }
    call_routine(bench->answer, &bench->columns, &lanes, start, outcome);

    judge_inputs(bench->answer);
    for (uint32_t keeps = contract->keeps; keeps; keeps &= keeps - 1) {
        Place place = __builtin_ctz(keeps);
        judge_register(bench->answer, place, contract->given_places >> place & 1);
    }
    judge_outputs(bench, outcome);
}

static int32_t bench_output(Bench *bench, bool of_solution, const Expectation *expectation,
                            int lane, int32_t *known) {
    Machine *machine = of_solution ? bench->solution : bench->answer;
    int32_t value = *known = 0;
    for (int half = 0; half < expectation->variable->width; half++) {
        const Cell *cell = output_cell(machine, expectation, half);
        value |= cell->value->lanes[lane] << (8 * half);
        *known |= (uint8_t)~cell->unknown->lanes[lane] << (8 * half);
    }
    return value;
}

static Bench *bench_open(const Contract *contract, const Model *model, const Subject *answer,
                         const Subject *solution) {
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        fill_splats();
        g_once_init_leave(&ready, 1);
    }
    Bench *bench = g_new0(Bench, 1);
    columns_init(&bench->columns, contract, model);
    bench->answer = machine_new(answer);
    bench->solution = machine_new(solution);
    return bench;
}

static void bench_close(Bench *bench) {
    columns_clear(&bench->columns);
    machine_free(bench->answer);
    machine_free(bench->solution);
    g_free(bench);
}

static const Batch *bench_load(Bench *bench, uint64_t batch) {
    columns_load(&bench->columns, batch);
    return &bench->columns.batch;
}

static const Sightings *bench_sightings(const Bench *bench) {
    return &bench->answer->sightings;
}

const Kernel KERNEL = {bench_open, bench_close,  bench_load,
                       bench_run,  bench_output, bench_sightings};
