/* A source's routines, and what each of them needs in order to assemble on its own. */
#pragma once

#include "content/generate/source.h"

typedef struct Outline Outline;

typedef struct {
    const char *name;
    Span span;
    GPtrArray *lines;   /* it and all that it needs, each marked as its own or not */
    GPtrArray *notes;   /* its own, and those between it and the routine above */
    GPtrArray *heading; /* of strings: the comment above it */
    GPtrArray *calls;   /* the names of the other routines among its lines */
} Excerpt;

/* `wanted`, which may be NULL, counts as a routine even where other code runs into it. */
Outline *outline_new(Pool *pool, const Source *source, const char *wanted);

/* The routines' names, from the top of the file. */
const GPtrArray *outline_routines(const Outline *outline);

Excerpt *outline_excerpt(const Outline *self, const char *name);

/* The comment at the top of the file, as strings, unless it is a routine's. */
const GPtrArray *outline_preamble(const Outline *outline);

/* `lines` without the directives that no longer hold anything, or repeated blank lines. */
GPtrArray *lines_tidy(Pool *pool, const GPtrArray *lines);
