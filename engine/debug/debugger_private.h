/* For the debugger*.c files only. */
#pragma once

#include "engine/debug/debugger.h"

typedef enum { WATCH_WRITE, WATCH_READ, WATCH_CONDITION } WatchKind;

typedef struct {
    char *text;
    WatchKind kind;
    uint16_t address, size;
    Formula *condition;
    bool held; /* the condition, before the last step */
} Watchpoint;

/* Why to stop after a row. */
typedef struct {
    bool breakpoint;
    uint8_t watchpoint; /* its index plus 1, or 0 */
} Hit;

struct Debugger {
    Probe probe;
    Program *program;
    Timeline *timeline;
    bool live, has_console;
    uint8_t stack_top;

    GArray *rows;       /* of TraceRow */
    GArray *hits;       /* of Hit, one a row */
    bool untraced;      /* frames have run with no rows */
    uint64_t next_edit; /* timeline_next_edit, of now */

    bool *range_breaks; /* two for each of the program's ranges: its own line, and its call site */
    bool address_breaks[0x10000];
    GPtrArray *watchpoints;
    bool hits_stale; /* breakpoints or watchpoints have changed since the rows were made */
    int stopped_by;

    /* The move that is going on. */
    Move move;
    bool first_part;
    const ProgramRange *from;
    int callee_stack; /* S before the call that it is inside, or -1 */
};

/* An empty one, with a console that has no cartridge. */
Debugger *debugger_allocate(void);
void debugger_set_program(Debugger *debugger, Program *program);

void watchpoint_free(void *watchpoint);

/* Call after a jump in time, so that conditions know whether they already hold. */
void debugger_prime_watchpoints(Debugger *debugger);

/* Call once after each step. */
Hit debugger_test_stops(Debugger *debugger, const TraceRow *row);

bool debugger_has_stops(const Debugger *debugger);
