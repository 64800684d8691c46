/* Breakpoints and watchpoints. */
#include "engine/debug/debugger_private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { MAX_WATCHPOINTS = 32 };

static bool is_code(const ProgramRange *range) {
    return range->kind == BYTES_INSTRUCTION;
}

static bool same_line(Span a, Span b) {
    return a.line == b.line && g_str_equal(a.file, b.file);
}

/* The line of `file` on which a breakpoint would stop at this range, or 0. A macro's call stops
 * only at the first instruction that it expands to. */
static int line_of(const Program *program, size_t index, const char *file, bool call_site) {
    const ProgramRange *range = &program->ranges[index];
    Span span = call_site ? range->call_site : range->span;
    if (!is_code(range) || !g_str_equal(span.file, file))
        return 0;

    bool continues = index && is_code(range - 1) && same_line(range[-1].call_site, span);
    return call_site && trace_is_in_macro(range) && continues ? 0 : span.line;
}

static int first_code_line(const Program *program, const char *file, int from) {
    int best = 0;
    for (size_t i = 0; i < program->range_count * 2; i++) {
        int line = line_of(program, i / 2, file, i % 2);
        if (line >= from && (!best || line < best))
            best = line;
    }
    return best;
}

void debugger_set_breakpoints(Debugger *debugger, const char *file, GArray *lines) {
    const Program *program = debugger->program;
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lines->len; i++) {
        int *line = &g_array_index(lines, int, i);
        *line = first_code_line(program, file, *line);
        g_hash_table_add(wanted, GINT_TO_POINTER(*line));
    }
    for (size_t i = 0; i < program->range_count * 2; i++) {
        int line = line_of(program, i / 2, file, i % 2);
        if (line)
            debugger->range_breaks[i] = g_hash_table_contains(wanted, GINT_TO_POINTER(line));
    }
    debugger->hits_stale = true;
}

void debugger_set_breakpoint_at(Debugger *debugger, uint16_t address, bool set) {
    debugger->address_breaks[address] = set;
    debugger->hits_stale = true;
}

bool debugger_has_breakpoint_at(const Debugger *debugger, uint16_t address) {
    return debugger->address_breaks[address];
}

void watchpoint_free(void *watchpoint) {
    g_free(((Watchpoint *)watchpoint)->text);
    formula_free(((Watchpoint *)watchpoint)->condition);
    g_free(watchpoint);
}

static bool holds(Debugger *debugger, const Formula *condition) {
    int64_t value;
    return formula_evaluate(condition, probe_read, &debugger->probe, &value) && value;
}

static bool is_condition(const Formula *formula) {
    if (formula->kind == FORMULA_BINARY)
        return formula->operation >= OPERATOR_EQUAL && formula->operation <= OPERATOR_XOR;
    return formula->kind == FORMULA_UNARY && formula->operation == OPERATOR_NOT;
}

/* `value` is what the formula gives, which for a number or a constant is the address. */
static bool find_place(Debugger *debugger, const Formula *place, int64_t value,
                       Watchpoint *watchpoint) {
    Probe *probe = &debugger->probe;
    int64_t index = 0, address = value;
    watchpoint->size = 1;
    if (place->kind == FORMULA_INDEX) {
        formula_evaluate(place->left, probe_read, probe, &index);
        address = probe_address(probe, place->name, &index);
    } else if (place->kind == FORMULA_NAME) {
        const ProgramSymbol *symbol = probe_symbol(probe, place->name);
        address = symbol ? symbol->value : probe_address(probe, place->name, NULL);
        watchpoint->size = symbol && symbol->is_label ? MAX(symbol->size, 1) : 1;
    } else if (place->kind != FORMULA_NUMBER) {
        return false;
    }
    watchpoint->address = address;
    return address >= 0 && address <= 0xFFFF;
}

static int find_watchpoint(const Debugger *debugger, const char *text) {
    for (size_t i = 0; debugger_watchpoint(debugger, i); i++)
        if (g_str_equal(debugger_watchpoint(debugger, i), text))
            return i;
    return -1;
}

bool debugger_has_watchpoint(const Debugger *debugger, const char *text) {
    return find_watchpoint(debugger, text) >= 0;
}

bool debugger_add_watchpoint(Debugger *debugger, const char *text, Diagnostics *diagnostics) {
    if (debugger_has_watchpoint(debugger, text))
        return true;
    bool reads = g_str_has_prefix(text, "read ");
    const char *expression = text + (reads ? strlen("read ") : 0);
    int64_t value;
    if (!probe_evaluate(&debugger->probe, expression, (Span){0}, &value, diagnostics))
        return false;
    g_autoptr(Formula) formula = probe_parse(expression, (Span){0}, diagnostics);
    Watchpoint watchpoint = {.kind = reads ? WATCH_READ : WATCH_WRITE, .held = value};
    const char *refusal = NULL;
    if (debugger->watchpoints->len == MAX_WATCHPOINTS)
        refusal = _("there can be at most 32 watchpoints");
    else if (!reads && is_condition(formula))
        watchpoint = (Watchpoint){
            .kind = WATCH_CONDITION, .condition = g_steal_pointer(&formula), .held = value};
    else if (!find_place(debugger, formula, value, &watchpoint))
        refusal = _("type a variable, an address such as $2007, or a condition such as X = 3");
    if (refusal) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, "watchpoint", (Span){0}, "%s", refusal);
        return false;
    }
    watchpoint.text = g_strdup(text);
    g_ptr_array_add(debugger->watchpoints, g_memdup2(&watchpoint, sizeof watchpoint));
    debugger->hits_stale = true;
    return true;
}

void debugger_remove_watchpoint(Debugger *debugger, const char *text) {
    int index = find_watchpoint(debugger, text);
    if (index >= 0)
        g_ptr_array_remove_index(debugger->watchpoints, index);
    debugger->hits_stale = true;
}

const char *debugger_watchpoint(const Debugger *debugger, size_t index) {
    const GPtrArray *watchpoints = debugger->watchpoints;
    return index < watchpoints->len ? ((Watchpoint *)watchpoints->pdata[index])->text : NULL;
}

const char *debugger_stopped_by(const Debugger *debugger) {
    return debugger_watchpoint(debugger, debugger->stopped_by);
}

void debugger_prime_watchpoints(Debugger *debugger) {
    for (guint i = 0; i < debugger->watchpoints->len; i++) {
        Watchpoint *watchpoint = debugger->watchpoints->pdata[i];
        watchpoint->held = watchpoint->condition && holds(debugger, watchpoint->condition);
    }
}

/* RAM shows four times over, and the PPU's registers every eight bytes. */
static uint16_t unmirrored(uint16_t address) {
    return address < 0x2000   ? address % NES_RAM_SIZE
           : address < 0x4000 ? address & 0x2007
                              : address;
}

static bool is_hit(Debugger *debugger, Watchpoint *watchpoint, const TraceRow *row) {
    if (watchpoint->kind != WATCH_CONDITION)
        return (watchpoint->kind == WATCH_READ ? row->reads : row->writes) &&
               (uint16_t)(unmirrored(row->address) - unmirrored(watchpoint->address)) <
                   watchpoint->size;
    bool held = watchpoint->held;
    watchpoint->held = holds(debugger, watchpoint->condition);
    return watchpoint->held && !held;
}

Hit debugger_test_stops(Debugger *debugger, const TraceRow *row) {
    Hit hit = {0};
    for (guint i = debugger->watchpoints->len; i--;)
        if (is_hit(debugger, debugger->watchpoints->pdata[i], row))
            hit.watchpoint = i + 1;
    const Nes *nes = debugger->probe.nes;
    uint16_t pc = nes_registers(nes).pc;
    const ProgramRange *next = stage_range_at(nes, debugger->program, pc);
    const bool *breaks =
        next ? &debugger->range_breaks[2 * (next - debugger->program->ranges)] : NULL;
    /* With an interrupt due, the line is not next: the stop comes when the handler returns. */
    hit.breakpoint = (debugger->address_breaks[pc] || (breaks && (breaks[0] || breaks[1]))) &&
                     nes_next_step(nes) == NES_STEP_INSTRUCTION;
    return hit;
}

bool debugger_has_stops(const Debugger *debugger) {
    size_t range_count = debugger->program ? debugger->program->range_count : 0;
    return debugger->watchpoints->len ||
           memchr(debugger->address_breaks, true, sizeof debugger->address_breaks) ||
           (range_count && memchr(debugger->range_breaks, true, 2 * range_count));
}
