/* A verdict in a terminal. */
#pragma once

#include "content/exercise.h"

/* Prints it on standard output, with the first `hints` rungs of each failed group's ladder. The
 * simplest failure also goes to standard error with its line, where editors look for places. */
void report_verdict(const Exercise *exercise, const Answer *answer, const Verdict *verdict,
                    int hints);

/* A line on standard error that shows how far long work is, where that is a terminal. */
typedef struct {
    int64_t started;
    bool shown;
} Meter;

/* `data` is a Meter, which starts as all zeros. */
void meter_show(void *data, double fraction);
void meter_clear(Meter *meter);
