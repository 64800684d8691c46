/* What a lesson says that its code does: a comment such as `; => A = 3, C = 1, total = $10`. */
#pragma once

#include "engine/asm/formula.h"

/* The state in which some code ended, by name. */
typedef struct {
    FormulaLookup look_up;
    void *data;
} Ending;

/* The value of an expression. False, with an error at `span`, if it has none. */
bool ending_evaluate(Ending ending, const char *expression, Span span, int64_t *value,
                     Diagnostics *diagnostics);

/* Adds an error for each claim of `text` that is false. Its first line is at `start`. A comment
 * starts with `;` or, as in an input script, with `#`. */
void claims_check(Ending ending, const char *text, Span start, Diagnostics *diagnostics);
