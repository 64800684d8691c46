/* The words for what the console's misuse watch finds. */
#pragma once

#include "engine/asm/program.h"
#include "engine/nes/facts.h"

/* A stable name for the kind, such as "stack-overflow". It is also the diagnostic's id. */
const char *misuse_name(NesMisuseKind kind);

/* What happened, with no place. The caller frees it. */
char *misuse_words(const NesMisuse *misuse);

/* Adds a warning with the source line and a fix. `program`, whose output the console is running,
 * may be NULL; where there is no line, a note gives the instruction's address. */
void misuse_report(const NesMisuse *misuse, const Program *program, Diagnostics *diagnostics);
