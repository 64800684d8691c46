#include "engine/check/map.h"

#include <string.h>

enum { CHUNK = 128 };

typedef struct {
    const Sweep *sweep;
    FailureMap *map;
    Rank *simplest; /* for each cell */
} Drawing;

typedef struct {
    const Drawing *drawing;
    uint64_t position;
    LaneOutcome outcome;
    Rank simplest[];
} Painter;

static size_t cell_count(const FailureMap *map) {
    return (size_t)map->x.size * map->y.size;
}

static size_t cell_of(const FailureMap *map, const Batch *batch, int lane) {
    int row = map->y.input < 0 ? 0 : batch_input(batch, map->y.input, lane) - map->y.low;
    return (size_t)row * map->x.size + batch_input(batch, map->x.input, lane) - map->x.low;
}

/* The lanes in which each of `inputs` is as in the map's base case. */
static LaneSet lanes_like_base(const FailureMap *map, const Batch *batch, LaneSet lanes,
                               uint32_t inputs) {
    for (; inputs; inputs &= inputs - 1) {
        int input = __builtin_ctz(inputs), lane;
        int32_t wanted = map->base.values[input];
        if (!batch->inputs[input] && batch->shared_inputs[input] != wanted)
            return (LaneSet){0};
        LaneSet left = batch->inputs[input] ? lanes : (LaneSet){0};
        FOR_EACH_LANE (lane, left)
            if (batch_input(batch, input, lane) != wanted)
                lanes = lanes_without(lanes, lanes_only(lane));
    }
    return lanes;
}

static void paint_failures(void *data, const Batch *batch, const LaneOutcome *outcome, int state) {
    Painter *painter = data;
    const Job *job = painter->drawing->sweep->job;
    const FailureMap *map = painter->drawing->map;
    LaneSet failed = lanes_like_base(map, batch, outcome->failed, job->contract->map.same);
    bool pads_vary = job->contract->pad_inputs >> job->domain.first_inner;
    Rank first = rank_of(job, batch, painter->position, 0, state);
    int lane;
    FOR_EACH_LANE (lane, failed) {
        Rank rank = pads_vary ? rank_of(job, batch, painter->position, lane, state)
                              : first + lane * MAX_STATES;
        Rank *cell = &painter->simplest[cell_of(map, batch, lane)];
        *cell = MIN(*cell, rank);
    }
}

static void paint_position(void *state, Bench *bench, uint64_t position) {
    Painter *painter = state;
    const Sweep *sweep = painter->drawing->sweep;
    if (!(sweep->marks[position] & BATCH_FAILED))
        return;
    const Batch *batch = sweep->job->kernel->load(bench, plan_batch(sweep->plan, position));
    painter->position = position;
    if (lanes_any(lanes_like_base(painter->drawing->map, batch, batch->legal,
                                  sweep->job->contract->map.same)))
        sweep_batch(sweep->job, bench, batch, &painter->outcome, paint_failures, painter);
}

static void *begin_painter(void *data) {
    const Drawing *drawing = data;
    size_t size = cell_count(drawing->map) * sizeof(Rank);
    Painter *painter = g_malloc(sizeof(Painter) + size);
    painter->drawing = drawing;
    memset(painter->simplest, 0xFF, size);
    return painter;
}

static void end_painter(void *data, void *state, G_GNUC_UNUSED const Bench *bench) {
    const Drawing *drawing = data;
    g_autofree Painter *painter = state;
    for (size_t cell = 0; cell < cell_count(drawing->map); cell++)
        drawing->simplest[cell] = MIN(drawing->simplest[cell], painter->simplest[cell]);
}

static void clear_axes(const FailureMap *map, Case *which) {
    which->values[map->x.input] = 0;
    if (map->y.input >= 0)
        which->values[map->y.input] = 0;
}

/* Neighbours mostly fail for the same values of the other inputs, and share one stored case. */
static void store_failures(const Drawing *drawing) {
    FailureMap *map = drawing->map;
    Case last = {0};
    Rank last_state = NO_FAILURE;
    for (size_t cell = 0; cell < cell_count(map); cell++) {
        Rank rank = drawing->simplest[cell];
        if (rank == NO_FAILURE)
            continue;
        Case which = ranked_case(drawing->sweep->job, drawing->sweep->plan, rank);
        clear_axes(map, &which);
        if (rank % MAX_STATES != last_state ||
            memcmp(which.values, last.values, sizeof last.values) != 0)
            g_array_append_val(map->failures, which);
        last = which;
        last_state = rank % MAX_STATES;
        map->cells[cell] = MAP_FAILS;
        map->failure_of_cell[cell] = map->failures->len - 1;
    }
}

static void draw_backdrop(const Job *job, FailureMap *map) {
    Bench *bench = job->kernel->open(job->contract, job->model, NULL, NULL);
    const Batch *batch = NULL;
    uint64_t loaded = 0;
    bool rows_are_inner = map->y.input > map->x.input;
    Case which = map->base;
    for (int i = 0; i < (int)cell_count(map); i++) {
        int column = rows_are_inner ? i / map->y.size : i % map->x.size, lane;
        int row = rows_are_inner ? i % map->y.size : i / map->x.size;
        which.values[map->x.input] = map->x.low + column;
        if (map->y.input >= 0)
            which.values[map->y.input] = map->y.low + row;
        uint64_t number = domain_locate(&job->domain, which.values, &lane);
        if (!batch || number != loaded)
            batch = job->kernel->load(bench, loaded = number);
        uint8_t *cell = &map->cells[row * map->x.size + column];
        *cell |= lanes_has(&batch->behind, lane) ? MAP_BEHIND : 0;
        *cell |= lanes_has(&batch->legal, lane) || *cell & MAP_FAILS ? 0 : MAP_ILLEGAL;
    }
    job->kernel->close(bench);
}

static MapAxis axis_of(const Model *model, int index) {
    if (index < 0)
        return (MapAxis){g_strdup(""), -1, 0, 1};
    const Input *input = &model->inputs[index];
    return (MapAxis){g_strdup(input->variable->label), index, input->low, (int)input->count};
}

static char *caption_of(const Job *job, const Case *base) {
    g_autoptr(GString) caption = g_string_new(NULL);
    for (uint32_t same = job->contract->map.same; same; same &= same - 1) {
        const Variable *variable = job->model->inputs[__builtin_ctz(same)].variable;
        g_autofree char *value = variable_format(variable, base->values[__builtin_ctz(same)]);
        g_string_append_printf(caption, "%s%s = %s", caption->len ? ", " : "", variable->label,
                               value);
    }
    return caption->len ? g_strdup(caption->str) : NULL;
}

FailureMap *map_draw(const Sweep *sweep, const Case *base) {
    const Job *job = sweep->job;
    const MapLayout *layout = &job->contract->map;
    if (layout->x < 0)
        return NULL;
    FailureMap *map = g_new(FailureMap, 1);
    *map = (FailureMap){
        .x = axis_of(job->model, layout->x),
        .y = axis_of(job->model, layout->y),
        .caption = caption_of(job, base),
        .behind_label = g_strdup(layout->behind_title),
        .base = *base,
        .failures = g_array_new(false, false, sizeof(Case)),
    };
    map->cells = g_new0(uint8_t, cell_count(map));
    map->failure_of_cell = g_new0(uint32_t, cell_count(map));
    g_autofree Rank *simplest = g_new(Rank, cell_count(map));
    memset(simplest, 0xFF, cell_count(map) * sizeof(Rank));
    Drawing drawing = {sweep, map, simplest};
    job_share(&(Shared){job, sweep->plan->count, CHUNK, begin_painter, paint_position, end_painter,
                        &drawing});
    store_failures(&drawing);
    draw_backdrop(job, map);
    return map;
}
