/* What a stopped debugger's state means: its variables, its stack, and its code. Each array frees
 * what its elements own, and points into the debugger's program. */
#pragma once

#include "engine/debug/debugger.h"

typedef struct {
    const char *name; /* with its scopes */
    uint16_t address, size;
    int module;
} InspectedVariable;

/* Of InspectedVariable, by address. `program` may be NULL. */
GArray *inspect_variables(const Program *program);

typedef struct {
    uint16_t address, size;     /* on the stack */
    char *words;                /* "A, pushed on line 12" */
    const ProgramRange *source; /* the instruction that pushed it, or was interrupted; or NULL */
} StackEntry;

/* Of StackEntry, the newest first. */
GArray *inspect_stack(const Debugger *debugger);

/* How many of the rows before `rows[index]` only go round a loop that waits, in a way that the rows
 * from `index` on already show. */
size_t inspect_repeats_before(const TraceRow *rows, size_t count, size_t index);

/* The text of one of the program's files, or NULL. The caller frees it. */
char *inspect_source(const Program *program, const char *path);

/* `count` instructions from `address` on, one a line, for code with no source. `addresses` gets
 * where each is. The caller frees the text. */
char *inspect_disassembly(const Probe *probe, uint16_t address, int count, uint16_t *addresses);
