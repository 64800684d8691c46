/* A set of the 256 lanes of a batch. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LANES = 256, LANE_WORDS = LANES / 64 };

typedef struct {
    uint64_t words[LANE_WORDS];
} LaneSet;

static inline LaneSet lanes_and(LaneSet a, LaneSet b) {
    return (LaneSet){{a.words[0] & b.words[0], a.words[1] & b.words[1], a.words[2] & b.words[2],
                      a.words[3] & b.words[3]}};
}

static inline LaneSet lanes_or(LaneSet a, LaneSet b) {
    return (LaneSet){{a.words[0] | b.words[0], a.words[1] | b.words[1], a.words[2] | b.words[2],
                      a.words[3] | b.words[3]}};
}

static inline LaneSet lanes_not(LaneSet a) {
    return (LaneSet){{~a.words[0], ~a.words[1], ~a.words[2], ~a.words[3]}};
}

static inline LaneSet lanes_without(LaneSet a, LaneSet b) {
    return lanes_and(a, lanes_not(b));
}

static inline bool lanes_any(LaneSet a) {
    return a.words[0] | a.words[1] | a.words[2] | a.words[3];
}

static inline bool lanes_meet(LaneSet a, LaneSet b) {
    return lanes_any(lanes_and(a, b));
}

static inline bool lanes_has(const LaneSet *set, int lane) {
    return set->words[lane / 64] >> (lane % 64) & 1;
}

static inline LaneSet lanes_only(int lane) {
    LaneSet set = {0};
    set.words[lane / 64] = UINT64_C(1) << (lane % 64);
    return set;
}

/* The lanes from 0 up to, but not including, `end`. */
static inline LaneSet lanes_below(uint64_t end) {
    LaneSet set = {0};
    for (uint64_t word = 0; word < LANE_WORDS && word * 64 < end; word++)
        set.words[word] = end >= word * 64 + 64 ? UINT64_MAX : (UINT64_C(1) << (end % 64)) - 1;
    return set;
}

static inline int lanes_count(LaneSet set) {
    int count = 0;
    for (int word = 0; word < LANE_WORDS; word++)
        count += __builtin_popcountll(set.words[word]);
    return count;
}

/* The set may not be empty. */
static inline int lanes_first(const LaneSet *set) {
    int word = 0;
    while (!set->words[word])
        word++;
    return word * 64 + __builtin_ctzll(set->words[word]);
}

/* Runs the statement that follows with `lane`, an int declared before, at each lane of the set. */
#define FOR_EACH_LANE(lane, set)                                                                   \
    for (int word_ = 0; word_ < LANE_WORDS; word_++)                                               \
        for (uint64_t left_ = (set).words[word_];                                                  \
             left_ && ((lane) = word_ * 64 + __builtin_ctzll(left_), true); left_ &= left_ - 1)
