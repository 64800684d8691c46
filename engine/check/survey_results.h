/* Tells a routine's results from its scratch, for the survey: scratch is set in order to be read,
 * and a result is set and then left. */
#pragma once

#include "engine/check/replay.h"
#include "engine/check/survey.h"

/* Zero it to start. */
typedef struct {
    int runs;
    int set[SURVEY_MAX_ITEMS], unused[SURVEY_MAX_ITEMS]; /* counts of runs, by item */
    int bytes_set[SURVEY_MAX_ITEMS];
    int16_t left[RAM_SIZE + PLACE_PAD_1]; /* 1 more than the first value seen there, or 0 */
} Results;

/* `item_at` gives the item of each byte of RAM, or below 0. */
void results_add_run(Results *results, Survey *survey, const int *item_at, const Replay *replay);

void results_settle(const Results *results, Survey *survey);
