#include "engine/check/domain.h"

enum {
    MOST_SWEPT = 1 << 26,
    GLANCE_DRAWS = 16,
    PROBE_DRAWS = 256,
    LEAST_DRAWS = 1 << 11,
    MOST_DRAWS = 1 << 16,
    SAMPLE_TERMS = 1 << 22, /* what evaluating the formulas over a sample may cost */
    CORNER_INPUTS = 5,
};

Domain domain_of(const Contract *contract, const Model *model) {
    Domain domain = {model->inputs, contract->input_count, contract->input_count, 1};
    while (domain.first_inner > 0 && domain.inner_size < LANES * 5 / 8)
        domain.inner_size *= domain.inputs[--domain.first_inner].count;
    domain.batch_count = domain.slices = (domain.inner_size + LANES - 1) / LANES;
    for (int i = 0; i < domain.first_inner; i++)
        domain.batch_count *= domain.inputs[i].count;
    return domain;
}

void domain_indexes(const Domain *domain, uint64_t batch, int lane, uint32_t *indexes) {
    uint64_t outer = batch / domain->slices, inner = batch % domain->slices * LANES + lane;
    for (int i = domain->input_count - 1; i >= 0; i--) {
        uint64_t *rest = i < domain->first_inner ? &outer : &inner;
        indexes[i] = *rest % domain->inputs[i].count;
        *rest /= domain->inputs[i].count;
    }
}

void domain_values(const Domain *domain, uint64_t batch, int lane, int32_t *values) {
    uint32_t indexes[CONTRACT_MAX_INPUTS] = {0};
    domain_indexes(domain, batch, lane, indexes);
    for (int i = 0; i < domain->input_count; i++)
        values[i] = input_value(&domain->inputs[i], indexes[i]);
}

uint64_t domain_locate(const Domain *domain, const int32_t *values, int *lane) {
    uint64_t outer = 0, inner = 0;
    for (int i = 0; i < domain->input_count; i++) {
        int index = input_index(&domain->inputs[i], values[i]);
        g_assert(index >= 0);
        uint64_t *number = i < domain->first_inner ? &outer : &inner;
        *number = *number * domain->inputs[i].count + index;
    }
    *lane = (int)(inner % LANES);
    return outer * domain->slices + inner / LANES;
}

/* GRand would do, but a verdict must not change with GLib's version or environment. */
static uint32_t roll(uint32_t *seed, uint32_t sides) {
    return scramble(++*seed) % sides;
}

static int32_t draw_edge_byte(uint32_t *seed) {
    static const uint8_t edges[] = {0x00, 0x00, 0x01, 0x7F, 0x80, 0xFE, 0xFF, 0xFF};
    return edges[roll(seed, G_N_ELEMENTS(edges))];
}

/* Faults gather at the ends of ranges, where bytes carry or change sign, and where two inputs are
 * nearly equal. */
static int32_t draw_value(const Domain *domain, int index, const int32_t *earlier, uint32_t *seed) {
    const Input *input = &domain->inputs[index];
    int32_t any = input_value(input, roll(seed, input->count)), value = any;
    uint32_t near_end = roll(seed, MIN(input->count, 3));
    switch (roll(seed, 10)) {
    case 0: return input_value(input, near_end);
    case 1: return input_value(input, input->count - 1 - near_end);
    case 2: value = (any & ~0xFF) | draw_edge_byte(seed); break;
    case 3:
        value = draw_edge_byte(seed) << 8;
        value |= roll(seed, 2) ? draw_edge_byte(seed) : any & 0xFF;
        break;
    case 4:
    case 5:
        if (index > 0) {
            value = earlier[roll(seed, index)];
            value += roll(seed, 4) ? (int32_t)roll(seed, 35) - 17 : 0;
        }
        break;
    default: break;
    }
    value = variable_wrap(input->variable, value);
    return input_index(input, value) >= 0 ? value : any;
}

static void add_case(GArray *batches, const Domain *domain, const int32_t *values) {
    uint64_t batch = domain_locate(domain, values, &(int){0});
    g_array_append_val(batches, batch);
}

static int compare_batches(const void *one, const void *other) {
    uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

static Plan plan_sample(const Contract *contract, const Model *model, uint32_t draws) {
    Domain domain = domain_of(contract, model);
    if (domain.batch_count <= draws)
        return (Plan){NULL, domain.batch_count};
    GArray *batches = g_array_new(false, false, sizeof(uint64_t));
    for (guint i = 0; i < contract->examples->len; i++) {
        const Case *example = &g_array_index(contract->examples, Case, i);
        if (&contract->models[example->constants] == model)
            add_case(batches, &domain, example->values);
    }
    int32_t values[CONTRACT_MAX_INPUTS] = {0};
    for (int corner = 0; corner < 1 << CORNER_INPUTS; corner++) {
        for (int i = 0; i < domain.input_count; i++)
            values[i] =
                corner >> (i % CORNER_INPUTS) & 1 ? domain.inputs[i].high : domain.inputs[i].low;
        add_case(batches, &domain, values);
    }
    for (uint32_t draw = 0, seed = 0; draw < draws; draw++) {
        for (int i = 0; i < domain.input_count; i++)
            values[i] = draw_value(&domain, i, values, &seed);
        add_case(batches, &domain, values);
    }
    g_array_sort(batches, compare_batches);
    guint length = batches->len;
    Plan plan = {(uint64_t *)g_array_free(batches, false), 1};
    for (guint i = 1; i < length; i++)
        if (plan.batches[i] != plan.batches[plan.count - 1])
            plan.batches[plan.count++] = plan.batches[i];
    return plan;
}

Plan plan_sweep(const Contract *contract, const Model *model) {
    Domain domain = domain_of(contract, model);
    if (domain.batch_count / domain.slices <= MOST_SWEPT / domain.inner_size)
        return (Plan){NULL, domain.batch_count};
    guint cost = model->terms.list->len + model->loads->len + model->expectations->len;
    return plan_sample(contract, model, CLAMP(SAMPLE_TERMS / cost, LEAST_DRAWS, MOST_DRAWS));
}

Plan plan_probe(const Contract *contract, const Model *model) {
    return plan_sample(contract, model, PROBE_DRAWS);
}

Plan plan_glance(const Contract *contract, const Model *model) {
    return plan_sample(contract, model, GLANCE_DRAWS);
}

void plan_clear(Plan *plan) {
    g_clear_pointer(&plan->batches, g_free);
}
