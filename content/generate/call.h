/* One call of a routine, told by what it read and what it left. The routine's pool owns it all. */
#pragma once

#include "content/generate/routine.h"

/* A variable's value, a run of a buffer's, or the bytes that a pointer leads to. */
typedef struct {
    const Variable *variable;
    bool is_behind_pointer;
    int first, count; /* the elements; a count of 0 for a single value */
    int32_t values[16];
    bool is_uniform;   /* it is longer than `values`, and all one byte */
    uint16_t written;  /* a bit for each of `values` that the call set */
    uint16_t ignored;  /* and for each that it neither set nor read */
    const char *table; /* the name of what a pointer leads to, if the lesson lists it */
} Datum;

typedef struct {
    const Replay *replay;
    GPtrArray *given, *results; /* of Datum */
    bool is_whole;              /* nothing that it was given is too long to tell */
} Call;

/* NULL for a case that is illegal, or does not return. */
const Call *call_new(const Routine *routine, const Case *which);

/* That call if it is whole; or else the same one with `pattern`, if that is; or NULL. */
const Call *call_whole(const Routine *routine, const Case *which, int pattern);

/* "`x` = 1, `row` = 3, 4, 5", as Markdown. */
const char *data_text(const Routine *routine, const GPtrArray *data);

/* A snippet that makes a whole call, and states its results if `claims`. It has been run. NULL
 * where there is none: a snippet cannot hold a pad's buttons. */
const char *call_snippet(const Routine *routine, const Call *call, bool claims);

/* A snippet's expression for one value of an output, as an unsigned number. */
const char *output_expression(const Routine *routine, const Variable *variable, int element);
