#include "engine/check/condition.h"

static bool holds_plainly(const Condition *condition, int32_t x, int32_t y) {
    switch (condition->kind) {
    case CONDITION_EQUAL: return x == condition->value;
    case CONDITION_AT_MOST: return x <= condition->value;
    case CONDITION_BIT: return x & condition->value;
    case CONDITION_LOW_EQUAL: return (x & 0xFF) == condition->value;
    case CONDITION_SAME: return x == y;
    case CONDITION_LESS: return x < y;
    case CONDITION_SUM: return x + y <= condition->value;
    case CONDITION_LOW_LESS: return (x & 0xFF) < (y & 0xFF);
    case CONDITION_LOW_SUM: return (x & 0xFF) + (y & 0xFF) <= condition->value;
    default: return true;
    }
}

bool condition_holds(const Condition *condition, const int32_t *values) {
    return holds_plainly(condition, values[condition->x], values[condition->y]) !=
           condition->negated;
}

static void offer(GArray *list, const Case cases[2], Condition condition) {
    if (condition_holds(&condition, cases[0].values) !=
        condition_holds(&condition, cases[1].values))
        g_array_append_val(list, condition);
}

GArray *conditions_between(const Case cases[2], int x, int input_count) {
    GArray *list = g_array_new(false, false, sizeof(Condition));
    int32_t below = cases[0].values[x], above = cases[1].values[x];
    offer(list, cases, (Condition){CONDITION_EQUAL, x, x, below});
    offer(list, cases, (Condition){CONDITION_EQUAL, x, x, above});
    offer(list, cases, (Condition){CONDITION_AT_MOST, x, x, below});
    for (int bit = 0; bit < 16; bit++)
        offer(list, cases, (Condition){CONDITION_BIT, x, x, 1 << bit});
    offer(list, cases, (Condition){CONDITION_LOW_EQUAL, x, x, below & 0xFF});
    offer(list, cases, (Condition){CONDITION_LOW_EQUAL, x, x, above & 0xFF});
    for (int y = 0; y < input_count; y++) {
        int first = MIN(x, y), second = MAX(x, y);
        if (y == x)
            continue;
        offer(list, cases, (Condition){CONDITION_SAME, first, second});
        offer(list, cases, (Condition){CONDITION_LESS, x, y});
        offer(list, cases, (Condition){CONDITION_LESS, y, x});
        offer(list, cases, (Condition){CONDITION_SUM, first, second, below + cases[0].values[y]});
        offer(list, cases, (Condition){CONDITION_LOW_LESS, x, y});
        offer(list, cases, (Condition){CONDITION_LOW_LESS, y, x});
        offer(list, cases, (Condition){CONDITION_LOW_SUM, first, second, 0xFF});
    }
    return list;
}
