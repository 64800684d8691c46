/* A model's cases, numbered in declared order and cut into batches of 256.
 *
 * The last few inputs run across the lanes, and the others have one value in a whole batch. */
#pragma once

#include "engine/check/lane_set.h"
#include "engine/check/model.h"

typedef struct {
    const Input *inputs;
    int input_count, first_inner;
    uint64_t inner_size; /* the combinations of the inputs that run across the lanes */
    uint64_t slices;     /* the batches that those take */
    uint64_t batch_count;
} Domain;

Domain domain_of(const Contract *contract, const Model *model);

/* Each input's index, as input_value() takes it, in one lane. */
void domain_indexes(const Domain *domain, uint64_t batch, int lane, uint32_t *indexes);
void domain_values(const Domain *domain, uint64_t batch, int lane, int32_t *values);

/* The batch and lane of a case. */
uint64_t domain_locate(const Domain *domain, const int32_t *values, int *lane);

/* The batches to run, in rising order. */
typedef struct {
    uint64_t *batches; /* NULL for all of them */
    uint64_t count;
} Plan;

static inline uint64_t plan_batch(const Plan *plan, uint64_t position) {
    return plan->batches ? plan->batches[position] : position;
}

/* Every batch where that is feasible, and otherwise a sample that includes the probe. */
Plan plan_sweep(const Contract *contract, const Model *model);

/* A few hundred batches: the examples, the corners and a seeded sample that leans to the edges. */
Plan plan_probe(const Contract *contract, const Model *model);

/* A few dozen of those. */
Plan plan_glance(const Contract *contract, const Model *model);

void plan_clear(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)
