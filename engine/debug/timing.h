/* Where the time went: in the last whole frame, or in a routine's run so far. */
#pragma once

#include "engine/debug/debugger.h"

typedef enum { WORK_NMI, WORK_MAIN, WORK_WAITING, WORK_KINDS } WorkKind;

typedef struct {
    char *name; /* NULL for the time spent waiting */
    WorkKind kind;
    int cycles; /* in its own instructions, without the routines that it calls */
    int calls;
    const ProgramRange *source; /* its first instruction, or NULL */
} RoutineTime;

/* A stretch of one kind of work, in cycles from the start. */
typedef struct {
    WorkKind kind;
    int start, cycles;
} WorkSpan;

typedef struct {
    bool whole_frame; /* it runs from the start of one vertical blank to the next */
    int cycles, cycles_of[WORK_KINDS];
    int ppu_cycles;   /* from the start to the end of the NMI's last use of the PPU, or 0 */
    GArray *routines; /* of RoutineTime, the slowest first, and waiting last */
    GArray *spans;    /* of WorkSpan, in order */
} Timing;

/* The result points into the debugger's program. */
Timing *timing_measure(const Debugger *debugger);
void timing_free(Timing *timing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timing, timing_free)
