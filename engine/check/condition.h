/* A simple question about a case's inputs, such as may explain which way a branch goes. */
#pragma once

#include "engine/check/contract.h"

/* x and y stand for the two inputs, and <x for x's low byte. The simpler kinds come first. */
typedef enum {
    CONDITION_NONE,
    CONDITION_EQUAL,     /* x = value */
    CONDITION_AT_MOST,   /* x <= value */
    CONDITION_BIT,       /* x & value */
    CONDITION_LOW_EQUAL, /* <x = value */
    CONDITION_SAME,      /* x = y */
    CONDITION_LESS,      /* x < y */
    CONDITION_SUM,       /* x + y <= value */
    CONDITION_LOW_LESS,  /* <x < <y */
    CONDITION_LOW_SUM,   /* <x + <y <= value */
} ConditionKind;

typedef struct {
    ConditionKind kind;
    int x, y; /* indexes into Case.values */
    int32_t value;
    bool negated;
} Condition;

/* CONDITION_NONE holds for every case. */
bool condition_holds(const Condition *condition, const int32_t *values);

/* The conditions that might tell apart two cases which differ in the input `x`, simplest first.
 * The caller unrefs the array. */
GArray *conditions_between(const Case cases[2], int x, int input_count);
