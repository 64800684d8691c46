/* The oracle: a model's terms, evaluated for a batch. A term that is the same in every lane is
 * worked out once, and no term is worked out again until one of its operands has changed. */
#pragma once

#include "engine/check/lanes.h"
#include "engine/check/lanes/plane.h"

/* The forms in which a term's value is wanted. */
enum {
    WANT_VALUE = 1,
    WANT_COLUMN = 2,
    WANT_LOW = 4,
    WANT_HIGH = 8,
    WANT_LANES = 16,
    WANT_REGROUP = 32, /* when its lanes change, so do the groups' */
};

typedef struct {
    int32_t values[LANES];
    Plane bytes[2];
} Column;

typedef struct {
    uint8_t wants;
    bool varies;      /* between lanes */
    int32_t shared;   /* the value of one that does not */
    uint64_t changed; /* the load in which it last did */
    Column *column;
    const Plane *bytes[2]; /* low and high */
    LaneSet lanes;         /* where it is not 0 */
} Slot;

typedef struct {
    const Contract *contract;
    const Model *model;
    Domain domain;
    Slot *slots; /* by TermId */
    TermId *order, input_terms[CONTRACT_MAX_INPUTS];
    int order_length;
    uint64_t loads, number, slice;
    uint32_t indexes[CONTRACT_MAX_INPUTS];
    bool regroup;
    Batch batch;
} Columns;

static void want_bytes(Columns *columns, TermId id, const Variable *variable) {
    columns->slots[id].wants |= WANT_VALUE | WANT_LOW | (variable->width > 1 ? WANT_HIGH : 0);
}

static void want_roots(Columns *columns) {
    const Model *model = columns->model;
    for (guint i = 0; i < model->loads->len; i++) {
        const Load *load = &g_array_index(model->loads, Load, i);
        want_bytes(columns, load->value, load->variable);
    }
    for (guint i = 0; i < model->expectations->len; i++) {
        const Expectation *expectation = &g_array_index(model->expectations, Expectation, i);
        want_bytes(columns, expectation->accepted.value, expectation->variable);
        want_bytes(columns, expectation->accepted.spread, expectation->variable);
        want_bytes(columns, expectation->accepted.mask, expectation->variable);
    }
    for (int i = 0; i < columns->contract->group_count; i++)
        columns->slots[model->group_when[i]].wants |= WANT_LANES | WANT_REGROUP;
    for (int i = 0; i < columns->contract->subset_count; i++)
        columns->slots[model->subset_when[i]].wants |= WANT_LANES;
    columns->slots[model->legal].wants |= WANT_LANES | WANT_REGROUP;
    columns->slots[model->behind].wants |= WANT_LANES;
}

static void columns_init(Columns *columns, const Contract *contract, const Model *model) {
    TermId count = (TermId)model->terms.list->len;
    columns->contract = contract;
    columns->model = model;
    columns->domain = domain_of(contract, model);
    columns->slots = g_new0(Slot, count);
    columns->order = g_new(TermId, count);
    want_roots(columns);
    for (TermId id = count - 1; id >= 0; id--) {
        const Term *term = term_at(&model->terms, id);
        Slot *slot = &columns->slots[id];
        if (!slot->wants)
            continue;
        slot->varies = term->inputs >> columns->domain.first_inner;
        if (slot->varies || slot->wants & WANT_COLUMN)
            slot->column = g_aligned_alloc(1, sizeof(Column), _Alignof(Column));
        for (int i = 0; i < 3 && id; i++)
            columns->slots[term->operands[i]].wants |= slot->varies ? WANT_COLUMN : WANT_VALUE;
    }
    for (TermId id = 0; id < count; id++) {
        const Term *term = term_at(&model->terms, id);
        if (term->kind == TERM_INPUT)
            columns->input_terms[term->value] = id;
        else if (term->inputs && columns->slots[id].wants)
            columns->order[columns->order_length++] = id;
    }
}

static void columns_clear(Columns *columns) {
    for (guint id = 0; id < columns->model->terms.list->len; id++)
        g_aligned_free(columns->slots[id].column);
    g_free(columns->slots);
    g_free(columns->order);
}

INLINE void publish_lanes(Columns *columns, Slot *slot, LaneSet lanes) {
    columns->regroup |=
        slot->wants & WANT_REGROUP && memcmp(&lanes, &slot->lanes, sizeof lanes) != 0;
    slot->lanes = lanes;
}

static void publish_shared(Columns *columns, Slot *slot, int32_t value) {
    if (value == slot->shared && slot->changed)
        return;
    slot->changed = columns->loads;
    if (slot->wants & WANT_LANES)
        publish_lanes(columns, slot, value ? lanes_below(LANES) : (LaneSet){0});
    slot->shared = value;
    slot->bytes[0] = &splats[value & 0xFF];
    slot->bytes[1] = &splats[value >> 8 & 0xFF];
    if (slot->wants & WANT_COLUMN)
        for (int lane = 0; lane < LANES; lane++)
            slot->column->values[lane] = value;
}

static void publish_column(Columns *columns, Slot *slot) {
    Column *column = slot->column;
    slot->changed = columns->loads;
    for (int half = 0; half < 2; half++) {
        slot->bytes[half] = &column->bytes[half];
        if (slot->wants & WANT_LOW << half)
            for (int lane = 0; lane < LANES; lane++)
                column->bytes[half].lanes[lane] = column->values[lane] >> (8 * half);
    }
    if (slot->wants & WANT_LANES) {
        Plane truth;
        for (int lane = 0; lane < LANES; lane++)
            truth.lanes[lane] = column->values[lane] ? 0xFF : 0;
        publish_lanes(columns, slot, LANES_WHERE(v, truth.vectors[v]));
    }
}

/* Exact for 32-bit operands, and unlike integer division it can be done in vectors. */
INLINE uint32_t quotient(int32_t a, int32_t b) {
    int32_t plain = (int32_t)((double)a / (double)(b == 0 || b == -1 ? 1 : b));
    return b == 0 ? 0 : b == -1 ? -(uint32_t)plain : (uint32_t)plain;
}

#define EACH_LANE(expression)                                                                      \
    for (int lane = 0; lane < LANES; lane++) {                                                     \
        int32_t a = first[lane], b = second[lane];                                                 \
        result[lane] = (int32_t)(expression);                                                      \
    }                                                                                              \
    return

/* term_apply() in every lane. */
static void apply_to_column(const Terms *terms, const Term *term, int32_t *restrict result,
                            const int32_t *restrict first, const int32_t *restrict second,
                            const int32_t *restrict third) {
    if (term->kind == TERM_IF) {
        EACH_LANE((b & -(a != 0)) | (third[lane] & -(a == 0)));
    }
    switch (term->kind == TERM_BINARY ? term->value : -1) {
    case OPERATOR_ADD: EACH_LANE((uint32_t)a + b);
    case OPERATOR_SUBTRACT: EACH_LANE((uint32_t)a - b);
    case OPERATOR_MULTIPLY: EACH_LANE((uint32_t)a * b);
    case OPERATOR_DIVIDE: EACH_LANE(quotient(a, b));
    case OPERATOR_MODULO: EACH_LANE(b ? a - quotient(a, b) * b : 0);
    case OPERATOR_BIT_AND: EACH_LANE(a & b);
    case OPERATOR_BIT_OR: EACH_LANE(a | b);
    case OPERATOR_BIT_XOR: EACH_LANE(a ^ b);
    case OPERATOR_SHIFT_LEFT: EACH_LANE((uint32_t)b < 32 ? (uint32_t)a << b : 0);
    case OPERATOR_SHIFT_RIGHT: EACH_LANE(a >> MIN((uint32_t)b, 31));
    case OPERATOR_EQUAL: EACH_LANE(a == b);
    case OPERATOR_NOT_EQUAL: EACH_LANE(a != b);
    case OPERATOR_LESS: EACH_LANE(a < b);
    case OPERATOR_GREATER: EACH_LANE(a > b);
    case OPERATOR_LESS_EQUAL: EACH_LANE(a <= b);
    case OPERATOR_GREATER_EQUAL: EACH_LANE(a >= b);
    case OPERATOR_AND: EACH_LANE((a != 0) & (b != 0));
    case OPERATOR_OR: EACH_LANE((a | b) != 0);
    case OPERATOR_XOR: EACH_LANE((a != 0) ^ (b != 0));
    case OPERATOR_MIN: EACH_LANE(MIN(a, b));
    case OPERATOR_MAX: EACH_LANE(MAX(a, b));
    default: EACH_LANE(term_apply(terms, term, a, b, 0));
    }
}

INLINE bool is_still_false(const Columns *columns, const Slot *slot) {
    return !slot->varies && !slot->shared && slot->changed != columns->loads;
}

static void evaluate(Columns *columns, TermId id) {
    const Terms *terms = &columns->model->terms;
    const Term *term = term_at(terms, id);
    Slot *slot = &columns->slots[id];
    const Slot *first = &columns->slots[term->operands[0]];
    const Slot *second = &columns->slots[term->operands[1]];
    const Slot *third = &columns->slots[term->operands[2]];
    if (MAX(first->changed, MAX(second->changed, third->changed)) != columns->loads)
        return;
    if (slot->varies) {
        bool is_and = term->kind == TERM_BINARY && term->value == OPERATOR_AND;
        if (is_and && (is_still_false(columns, first) || is_still_false(columns, second)))
            return;
        apply_to_column(terms, term, slot->column->values, first->column->values,
                        second->column->values, third->column->values);
        publish_column(columns, slot);
    } else {
        publish_shared(columns, slot,
                       term_apply(terms, term, first->shared, second->shared, third->shared));
    }
}

/* Steps on like an odometer, over the inputs from `first` up to `end`. */
INLINE void advance(const Domain *domain, uint32_t *indexes, int first, int end) {
    for (int i = end - 1; i >= first && ++indexes[i] == domain->inputs[i].count; i--)
        indexes[i] = 0;
}

static void load_inner_inputs(Columns *columns) {
    const Domain *domain = &columns->domain;
    uint32_t indexes[CONTRACT_MAX_INPUTS];
    memcpy(indexes, columns->indexes, sizeof indexes);
    for (int lane = 0; lane < LANES; lane++) {
        for (int i = domain->first_inner; i < domain->input_count; i++)
            columns->slots[columns->input_terms[i]].column->values[lane] =
                input_value(&domain->inputs[i], indexes[i]);
        advance(domain, indexes, domain->first_inner, domain->input_count);
    }
    for (int i = domain->first_inner; i < domain->input_count; i++) {
        Slot *slot = &columns->slots[columns->input_terms[i]];
        publish_column(columns, slot);
        columns->batch.inputs[i] = slot->column->values;
    }
    columns->regroup = true;
}

static void load_inputs(Columns *columns, uint64_t number) {
    const Domain *domain = &columns->domain;
    bool first = columns->loads == 1;
    if (!first && domain->slices == 1 && number == columns->number + 1) {
        advance(domain, columns->indexes, 0, domain->first_inner);
    } else {
        domain_indexes(domain, number, 0, columns->indexes);
        if (first || number % domain->slices != columns->slice)
            load_inner_inputs(columns);
        columns->slice = number % domain->slices;
    }
    columns->number = number;
    for (int i = 0; i < domain->first_inner; i++) {
        columns->batch.shared_inputs[i] = input_value(&domain->inputs[i], columns->indexes[i]);
        publish_shared(columns, &columns->slots[columns->input_terms[i]],
                       columns->batch.shared_inputs[i]);
    }
}

static void assign_groups(Columns *columns) {
    const Contract *contract = columns->contract;
    const Model *model = columns->model;
    Batch *batch = &columns->batch;
    batch->legal = lanes_and(columns->slots[model->legal].lanes,
                             lanes_below(columns->domain.inner_size - columns->slice * LANES));
    batch->legal_count = lanes_count(batch->legal);

    LaneSet left[MAX_OUTPUTS];
    for (int output = 0; output < contract->output_count; output++)
        left[output] = batch->legal;
    for (int i = 0; i < contract->group_count; i++) {
        const Group *group = &contract->groups[i];
        LaneSet members = group->kind == GROUP_CASES ? (LaneSet){0} : batch->legal;
        for (uint32_t outputs = group->outputs; outputs; outputs &= outputs - 1) {
            int output = __builtin_ctz(outputs);
            LaneSet takes = lanes_and(left[output], columns->slots[model->group_when[i]].lanes);
            left[output] = lanes_without(left[output], takes);
            members = lanes_or(members, takes);
            batch->takes[i][output] = takes;
        }
        batch->members[i] = members;
        batch->member_counts[i] = lanes_count(members);
    }
    batch->uncovered = (LaneSet){0};
    for (int output = 0; output < contract->output_count; output++)
        batch->uncovered = lanes_or(batch->uncovered, left[output]);
}

static void columns_load(Columns *columns, uint64_t number) {
    const Terms *terms = &columns->model->terms;
    columns->regroup = !columns->loads;
    if (++columns->loads == 1)
        for (TermId id = 0; id < (TermId)terms->list->len; id++)
            if (term_at(terms, id)->kind == TERM_CONSTANT)
                publish_shared(columns, &columns->slots[id], term_at(terms, id)->value);
    load_inputs(columns, number);
    for (int i = 0; i < columns->order_length; i++)
        evaluate(columns, columns->order[i]);
    if (columns->regroup)
        assign_groups(columns);
    Batch *batch = &columns->batch;
    batch->behind = columns->slots[columns->model->behind].lanes;
    for (int i = 0; i < columns->contract->subset_count; i++)
        batch->subsets[i] =
            lanes_and(batch->legal, columns->slots[columns->model->subset_when[i]].lanes);
}
