/* A few lines of ca65 source, run from the top of CODE (or from `start`) to their end.
 *
 * A comment `; => A = 3, C = 1, total = $10` states the result, and `course verify` checks it. */
#pragma once

#include "content/course.h"

#define SNIPPET_PATH "snippet.s"

typedef struct {
    Program *program; /* for the debugger */
    uint16_t entry;
    GPtrArray *rows; /* the trace, as markdown_table gives a table */
    char *summary;   /* the final registers, flags and variables, as Markdown */
    struct Trace *trace;
} Snippet;

/* Returns NULL when it does not assemble. Code that never ends adds an error too, but has a result:
 * the trace so far. Diagnostics have lines of `source`. */
Snippet *snippet_run(const Course *course, const char *source, Diagnostics *diagnostics);
void snippet_free(Snippet *snippet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snippet, snippet_free)

/* The value of an expression over the final state: A X Y S, N V Z C, `cycles`, `bytes`, a variable,
 * `variable[i]`, `ram[address]`, or a constant. False, with an error at `span`, if it has none. */
bool snippet_evaluate(const Snippet *snippet, const char *expression, Span span, int64_t *value,
                      Diagnostics *diagnostics);

/* Moves the diagnostics of a snippet to the file that holds it, after `start.line` of its lines. */
void snippet_relocate(Diagnostics *diagnostics, Span start);

/* Adds an error for each `; =>` claim of `source` that is false. */
void snippet_check_claims(const Snippet *snippet, const char *source, Diagnostics *diagnostics);
