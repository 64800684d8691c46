/* Moving a debugger through time. */
#include "engine/cpu/opcodes.h"
#include "engine/debug/debugger_private.h"

enum { FRAME = 29781, TRACED = 2 * FRAME + 600, MAX_ROWS = 65536 };

const Probe *debugger_probe(const Debugger *debugger) {
    return &debugger->probe;
}

Program *debugger_program(const Debugger *debugger) {
    return debugger->program;
}

const Timeline *debugger_timeline(const Debugger *debugger) {
    return debugger->timeline;
}

uint64_t debugger_moment(const Debugger *debugger) {
    return nes_time(debugger->probe.nes).cycle;
}

bool debugger_is_live(const Debugger *debugger) {
    return debugger->live;
}

bool debugger_has_console(const Debugger *debugger) {
    return debugger->has_console;
}

uint8_t debugger_stack_top(const Debugger *debugger) {
    return debugger->stack_top;
}

bool debugger_at_start(const Debugger *debugger) {
    return debugger_moment(debugger) <= timeline_start(debugger->timeline);
}

bool debugger_at_end(const Debugger *debugger) {
    return !debugger->live && debugger_moment(debugger) >= timeline_end(debugger->timeline);
}

const ProgramRange *debugger_next(const Debugger *debugger) {
    const Nes *nes = debugger->probe.nes;
    return debugger_at_end(debugger)
               ? NULL
               : stage_range_at(nes, debugger->program, nes_registers(nes).pc);
}

const TraceRow *debugger_trace(const Debugger *debugger, size_t *count) {
    *count = debugger->rows->len;
    return (const TraceRow *)debugger->rows->data;
}

static const TraceRow *row_at(const Debugger *debugger, guint index) {
    return &g_array_index(debugger->rows, TraceRow, index);
}

static void find_next_edit(Debugger *debugger) {
    debugger->next_edit = timeline_next_edit(debugger->timeline, debugger_moment(debugger));
}

static void rewind_to(Debugger *debugger, uint64_t moment) {
    timeline_rewind(debugger->timeline, debugger->probe.nes, moment);
    find_next_edit(debugger);
}

static const TraceRow *step(Debugger *debugger) {
    if (debugger->rows->len == MAX_ROWS) {
        g_array_remove_range(debugger->rows, 0, MAX_ROWS / 2);
        g_array_remove_range(debugger->hits, 0, MAX_ROWS / 2);
    }
    TraceRow row = trace_step(debugger->probe.nes, debugger->program);
    if (row.cycle + row.cycles >= debugger->next_edit)
        rewind_to(debugger, debugger->next_edit);
    Hit hit = debugger_test_stops(debugger, &row);
    g_array_append_val(debugger->rows, row);
    g_array_append_val(debugger->hits, hit);
    return row_at(debugger, debugger->rows->len - 1);
}

static void forget_trace(Debugger *debugger) {
    g_array_set_size(debugger->rows, 0);
    g_array_set_size(debugger->hits, 0);
}

/* Two frames are run again on the way, which gives both the trace and the picture. */
void debugger_seek(Debugger *debugger, uint64_t moment) {
    moment = CLAMP(moment, timeline_start(debugger->timeline), timeline_end(debugger->timeline));
    rewind_to(debugger, moment > TRACED ? moment - TRACED : 0);
    forget_trace(debugger);
    debugger_prime_watchpoints(debugger);
    debugger->hits_stale = debugger->untraced = false;
    while (debugger_moment(debugger) < moment)
        step(debugger);
}

static void seek_after_row(Debugger *debugger, guint index) {
    debugger_seek(debugger, row_at(debugger, index)->cycle + 1);
}

static bool is_on_line(Span span, const char *file, int line) {
    return span.line == line && g_str_equal(span.file, file);
}

bool debugger_seek_line(Debugger *debugger, const char *file, int line) {
    uint64_t moment = debugger_moment(debugger);
    debugger_seek(debugger, UINT64_MAX);
    for (guint i = debugger->rows->len; i--;) {
        const TraceRow *row = row_at(debugger, i);
        if (row->kind == NES_STEP_INSTRUCTION && row->range &&
            (is_on_line(row->range->span, file, line) ||
             is_on_line(row->range->call_site, file, line))) {
            seek_after_row(debugger, i);
            return true;
        }
    }
    debugger_seek(debugger, moment);
    return false;
}

static size_t count_misuses(const Debugger *debugger) {
    size_t count;
    nes_misuses(debugger->probe.nes, &count);
    return count;
}

/* The list only grows, so the moment at which it passed `index` can be found by halving. */
bool debugger_seek_misuse(Debugger *debugger, size_t index) {
    uint64_t moment = debugger_moment(debugger);
    uint64_t low = timeline_start(debugger->timeline), high = moment;
    rewind_to(debugger, low);
    bool known = count_misuses(debugger) <= index;
    while (known && high - low > FRAME) {
        uint64_t middle = low + (high - low) / 2;
        debugger_seek(debugger, middle);
        *(count_misuses(debugger) > index ? &high : &low) = middle;
    }
    debugger_seek(debugger, known ? low : moment);
    while (known && count_misuses(debugger) <= index && debugger_moment(debugger) < moment)
        step(debugger);
    return known;
}

void debugger_set_pads(Debugger *debugger, const uint8_t pads[NES_PADS]) {
    bool in_past = debugger_moment(debugger) < timeline_end(debugger->timeline);
    if (!debugger->live || (in_past && !(pads[0] | pads[1] | pads[2] | pads[3])))
        return;
    timeline_set_pads(debugger->timeline, debugger->probe.nes, pads);
    find_next_edit(debugger);
}

void debugger_press_reset(Debugger *debugger) {
    g_assert(debugger->live);
    nes_reset(debugger->probe.nes);
    timeline_note_edit(debugger->timeline, debugger->probe.nes);
    find_next_edit(debugger);
}

void debugger_pause(Debugger *debugger) {
    if (debugger->untraced)
        debugger_seek(debugger, debugger_moment(debugger));
}

void debugger_begin(Debugger *debugger, Move move) {
    debugger_pause(debugger);
    debugger->move = move;
    debugger->first_part = true;
    debugger->from = debugger_next(debugger);
    debugger->callee_stack = -1;
}

static Stop stop_for(Debugger *debugger, guint row) {
    Hit hit = g_array_index(debugger->hits, Hit, row);
    debugger->stopped_by = hit.watchpoint - 1;
    return hit.watchpoint ? STOP_WATCHPOINT : hit.breakpoint ? STOP_BREAKPOINT : STOP_NONE;
}

static bool continues_macro(const ProgramRange *from, const ProgramRange *next) {
    return from && next && next != from &&
           is_on_line(next->call_site, from->call_site.file, from->call_site.line);
}

/* Calls are told by the stack pointer, so a routine that drops its return address, or one that
 * jumps by RTS, does not throw the count off. */
static bool has_arrived(Debugger *debugger, const TraceRow *row) {
    if (debugger->move != MOVE_OVER && debugger->move != MOVE_OUT)
        return debugger->move == MOVE_IN || (debugger->move == MOVE_FRAME && row->frame_ended);
    bool interrupt = row->kind == NES_STEP_NMI || row->kind == NES_STEP_IRQ;
    Mnemonic mnemonic = interrupt ? OP_JSR : opcodes[row->bytes[0]].mnemonic;
    bool was_outside = debugger->callee_stack < 0;
    if (was_outside && mnemonic == OP_JSR)
        debugger->callee_stack = row->before.s;
    else if (row->after.s >= debugger->callee_stack)
        debugger->callee_stack = -1;
    if (debugger->move == MOVE_OUT)
        return was_outside && (mnemonic == OP_RTS || mnemonic == OP_RTI);
    /* An interrupt that comes first is passed over too: the line has still to run. */
    debugger->first_part &= !was_outside || interrupt;
    return debugger->callee_stack < 0 && !debugger->first_part &&
           !continues_macro(debugger->from, debugger_next(debugger));
}

/* With nothing to stop for, a game runs at the console's full speed and leaves no trace. */
static bool hurry_frame(Debugger *debugger) {
    if (debugger->move != MOVE_RUN || !debugger->live || debugger_has_stops(debugger) ||
        debugger->next_edit != UINT64_MAX)
        return false;
    nes_run_frame(debugger->probe.nes);
    timeline_follow(debugger->timeline, debugger->probe.nes);
    forget_trace(debugger);
    debugger->untraced = true;
    return true;
}

static Stop advance_forward(Debugger *debugger) {
    if (hurry_frame(debugger))
        return STOP_NONE;
    debugger_pause(debugger);
    Stop stop = debugger_at_end(debugger) ? STOP_END : STOP_NONE;
    for (bool frame_ended = false; !stop && !frame_ended;) {
        const TraceRow *row = step(debugger);
        frame_ended = row->frame_ended;
        stop = stop_for(debugger, debugger->rows->len - 1);
        if (stop != STOP_WATCHPOINT && debugger_at_end(debugger))
            stop = STOP_END;
        else if (stop != STOP_WATCHPOINT && has_arrived(debugger, row))
            stop = STOP_ARRIVED;
    }
    timeline_follow(debugger->timeline, debugger->probe.nes);
    return stop;
}

static Stop advance_backward(Debugger *debugger) {
    if (debugger->hits_stale)
        debugger_seek(debugger, debugger_moment(debugger));
    /* What the last row did is where the move began. */
    guint count = debugger->rows->len - (debugger->first_part && debugger->rows->len);
    debugger->first_part = false;
    for (guint i = count; i--;) {
        Stop stop = stop_for(debugger, i);
        bool frame = debugger->move == MOVE_BACK_FRAME && row_at(debugger, i)->frame_ended;
        if (stop || frame) {
            seek_after_row(debugger, i);
            return stop ? stop : STOP_ARRIVED;
        }
    }
    debugger_seek(debugger, debugger->rows->len ? row_at(debugger, 0)->cycle : 0);
    return debugger_at_start(debugger) ? STOP_START : STOP_NONE;
}

Stop debugger_advance(Debugger *debugger) {
    if (debugger->move < MOVE_BACK)
        return advance_forward(debugger);
    if (debugger_at_start(debugger) || !debugger->rows->len)
        return STOP_START;
    if (debugger->move == MOVE_BACK) {
        debugger_seek(debugger, row_at(debugger, debugger->rows->len - 1)->cycle);
        return STOP_ARRIVED;
    }
    if (debugger->move == MOVE_BACK_FRAME || debugger_has_stops(debugger))
        return advance_backward(debugger);
    debugger_seek(debugger, 0);
    return STOP_START;
}
