/* A program under a source-level debugger that goes both ways.
 *
 * It is always between two instructions: the last row of its trace has run, and the line at
 * debugger_next() has not. One thread at a time may use it. */
#pragma once

#include "engine/check/scenario.h"
#include "engine/debug/timeline.h"
#include "engine/debug/trace.h"

typedef struct Debugger Debugger;

/* Opening. Each keeps its own reference to the program. */

/* A snippet or a routine, as trace_run would run it; stopped before its first instruction. */
Debugger *debugger_new_routine(Program *program, uint16_t entry);

/* One case of a contract; stopped where it returned or went wrong. */
Debugger *debugger_new_trial(const Trial *trial);

/* One run of a scenario; stopped at its failure, or at its end. The rest is as scenario_replay. */
Debugger *debugger_new_scenario(const ScenarioSet *set, const CheckRequest *request, const char *id,
                                int run, Counterexample **failure, Diagnostics *diagnostics);

/* A whole console, which has no end. It goes on from the state of `from`, a console with the same
 * ROM, and can go back into `past`; with a NULL `from` it powers on. `program` and `past` may be
 * NULL. Returns NULL for a ROM that does not load. */
Debugger *debugger_new_console(GBytes *rom, Program *program, const Nes *from,
                               const Timeline *past);

void debugger_free(Debugger *debugger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Debugger, debugger_free)

/* Moving */

typedef enum {
    MOVE_IN,    /* one instruction */
    MOVE_OVER,  /* one line, with all that it calls or expands to */
    MOVE_OUT,   /* until this routine has returned */
    MOVE_FRAME, /* to the start of the next vertical blank */
    MOVE_RUN,
    MOVE_BACK, /* one instruction */
    MOVE_BACK_FRAME,
    MOVE_BACK_RUN,
} Move;

typedef enum {
    STOP_NONE, /* the move goes on */
    STOP_ARRIVED,
    STOP_BREAKPOINT,
    STOP_WATCHPOINT,
    STOP_START, /* there is nothing earlier */
    STOP_END,   /* the routine or scenario is over */
} Stop;

/* Starts a move, in place of any that is going on. Breakpoints and watchpoints cut it short. */
void debugger_begin(Debugger *debugger, Move move);

/* Does a frame or so of the move, so that one that never ends blocks nobody. Going forward, it
 * returns at each vertical blank. */
Stop debugger_advance(Debugger *debugger);

/* Call on giving up a move that has not stopped: until then its trace may be empty. */
void debugger_pause(Debugger *debugger);

/* Goes to the first gap between instructions at or after a moment, within the timeline. */
void debugger_seek(Debugger *debugger, uint64_t moment);

/* Goes back or on to just after the last time that the line ran in the latest frames before the
 * timeline's end. False, with no move, if it did not. */
bool debugger_seek_line(Debugger *debugger, const char *file, int line);

/* Goes to just after one of nes_misuses() was found. False when that is before the timeline. */
bool debugger_seek_misuse(Debugger *debugger, size_t index);

/* These change a whole console, and forget what was to come. In the past, pads with no button held
 * leave the recorded ones in force. */
void debugger_set_pads(Debugger *debugger, const uint8_t pads[NES_PADS]);
void debugger_press_reset(Debugger *debugger);

/* Breakpoints and watchpoints */

/* Replaces those of one file. `lines` holds ints; each is moved down to the first line that has
 * code, or becomes 0 if there is none. */
void debugger_set_breakpoints(Debugger *debugger, const char *file, GArray *lines);

/* For code with no source. */
void debugger_set_breakpoint_at(Debugger *debugger, uint16_t address, bool set);
bool debugger_has_breakpoint_at(const Debugger *debugger, uint16_t address);

/* `text` is a place, to stop after each write to it ("score", "oam[4]", "$2007"); `read` and a
 * place, to stop after each read; or a condition, to stop when it becomes true ("X = 3"). Returns
 * false, with an error in `diagnostics`, for anything else. */
bool debugger_add_watchpoint(Debugger *debugger, const char *text, Diagnostics *diagnostics);
void debugger_remove_watchpoint(Debugger *debugger, const char *text);
bool debugger_has_watchpoint(const Debugger *debugger, const char *text);

/* The text of one, in the order added; NULL past the last. */
const char *debugger_watchpoint(const Debugger *debugger, size_t index);

/* Looking. What these return is the debugger's, and holds until it next moves. */

const Probe *debugger_probe(const Debugger *debugger);
Program *debugger_program(const Debugger *debugger);
const Timeline *debugger_timeline(const Debugger *debugger);
uint64_t debugger_moment(const Debugger *debugger);

/* Whether it is a whole console, which can be played. */
bool debugger_is_live(const Debugger *debugger);
bool debugger_at_start(const Debugger *debugger);
bool debugger_at_end(const Debugger *debugger);

/* Whether there is more to see than the CPU: it is not one routine's case or a snippet. */
bool debugger_has_console(const Debugger *debugger);

/* The stack pointer with nothing on the stack. */
uint8_t debugger_stack_top(const Debugger *debugger);

/* The source of the next instruction; NULL where it has none, and at the end. */
const ProgramRange *debugger_next(const Debugger *debugger);

/* What led up to now, oldest first: all of it, or at least two frames. */
const TraceRow *debugger_trace(const Debugger *debugger, size_t *count);

/* The watchpoint that made the last STOP_WATCHPOINT. */
const char *debugger_stopped_by(const Debugger *debugger);
