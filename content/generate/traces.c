#include "content/generate/call.h"
#include "content/generate/parts.h"
#include "content/generate/words.h"
#include "engine/cpu/disassemble.h"
#include "engine/debug/trace.h"

#include <glib/gi18n-lib.h>

enum { MOST_ROWS = 20, ROWS_BEFORE = 5, ROWS_AFTER = 4, MOST_TRACES = 4 };

/* As it was written, unless that was a macro's call. */
static const char *code_of(const Routine *routine, const ReplayStep *step) {
    Pool *pool = routine->pool;
    const Line *line = source_line_at(routine->source, step->pc);
    const ProgramRange *range = program_range_at(routine->source->program, step->pc);
    const char *code = line ? line->statement : "";
    if (line && range &&
        (range->span.line != range->call_site.line || line->bytes != (int)range->size)) {
        TraceRow row = {.before.pc = step->pc, .range = range};
        memcpy(row.bytes, range->bytes, MIN(range->size, sizeof row.bytes));
        code = pool_take(pool, trace_row_code(&row, routine->source->program));
    }
    return pool_print(pool, "`%s`",
                      pool_replace(pool, "\\|", pool_replace(pool, "\\s+", code, " "), "\\\\|"));
}

/* Whether the next instruction to touch the flag goes by it. */
static bool is_flag_used(const Replay *replay, int index, Place flag) {
    while (++index < (int)replay->steps->len) {
        const Opcode *opcode = replay_step(replay, index)->opcode;
        if (opcode_reads(opcode, flag) || opcode_sets(opcode, flag))
            return opcode_reads(opcode, flag);
    }
    return flag == PLACE_C;
}

static bool is_given(const Routine *routine, uint16_t address) {
    size_t count;
    const Subject *subject = routine->exploration->subject;
    const Variable *variables = contract_variables(subject->contract, &count);
    for (const Variable *variable = variables; variable < variables + count; variable++) {
        if (!variable->is_input || variable->place != PLACE_MEMORY)
            continue;
        int offset = address - subject_address(subject, variable, 0);
        if (offset >= 0 && offset < variable_size(variable))
            return true;
    }
    return false;
}

/* The byte that a step wrote. A result may be shifted in over whatever was there: %101?????. */
static const char *written_text(const Routine *routine, const Replay *replay, int index) {
    const ReplayStep *step = replay_step(replay, index);
    uint8_t unknown = is_given(routine, step->address) ? 0 : UINT8_MAX;
    for (int i = 0; i <= index; i++) {
        const ReplayStep *earlier = replay_step(replay, i);
        if (!step_writes(earlier, step->address))
            continue;
        switch (earlier->opcode->mnemonic) {
        case OP_ASL:
        case OP_ROL: unknown <<= 1; break;
        case OP_LSR:
        case OP_ROR: unknown >>= 1; break;
        default: unknown *= step_reads(earlier, step->address);
        }
    }
    if (!unknown)
        return pool_print(routine->pool, "%d", step->result);
    char bits[9] = "";
    for (int bit = 0; bit < 8; bit++)
        bits[7 - bit] = "01??"[(unknown >> bit & 1) * 2 + (step->result >> bit & 1)];
    return pool_print(routine->pool, "%%%s", bits);
}

/* What the step set, even to the value that was there; but only the flags that come to matter. */
static const char *effect_of(const Routine *routine, const Replay *replay, int index) {
    Pool *pool = routine->pool;
    const ReplayStep *step = replay_step(replay, index);
    if (step->opcode->mode == MODE_RELATIVE)
        return step_decides_yes(step) ? _("taken") : _("not taken");
    switch (step->opcode->mnemonic) {
    case OP_RTS: return _("returns");
    case OP_JSR: return _("calls it");
    case OP_JMP: return _("jumps");
    case OP_PHA: return pool_print(pool, _("pushes %d"), step->before.a);
    default: break;
    }
    GPtrArray *parts = pool_list(pool);
    if (step_writes(step, step->address))
        list_add(parts, pool_print(pool, "`%s` = %s",
                                   pool_take(pool, trace_address_name(routine->source->program,
                                                                      step->address)),
                                   written_text(routine, replay, index)));
    bool sets_only_flags = !parts->len;
    for (Place place = PLACE_A; place <= PLACE_V; place++) {
        if (!opcode_sets(step->opcode, place))
            continue;
        sets_only_flags &= place > PLACE_Y;
        if (place <= PLACE_Y || is_flag_used(replay, index, place) ||
            (place == PLACE_C && sets_only_flags))
            list_add(parts, pool_print(pool, "%s = %d", place_name(place),
                                       registers_get(&step->after, place)));
    }
    return parts->len ? pool_join(pool, parts, ", ") : _("runs");
}

static void append_whole_call(const Routine *routine, GString *text) {
    const Call *call = call_new(routine, &g_array_index(routine->exploration->cases, Case, 0));
    int count = (int)call->replay->steps->len, shown = count > MOST_ROWS + 10 ? MOST_ROWS : count;
    g_string_append_printf(text, "## %s\n\n", _("One call, step by step"));
    if (call->given->len)
        g_string_append_printf(text, _("This call starts with %s."),
                               data_text(routine, call->given));
    g_string_append_printf(text, "\n\n| %s | %s |\n|---|---|\n", _("Instruction"),
                           _("What it does"));
    for (int i = 0; i < shown; i++)
        g_string_append_printf(text, "| %s | %s |\n",
                               code_of(routine, replay_step(call->replay, i)),
                               effect_of(routine, call->replay, i));
    g_string_append_c(text, '\n');
    if (shown < count)
        g_string_append_printf(
            text,
            _("It goes on for %d more instructions, and after %d cycles in all it leaves %s."),
            count - shown, call->replay->cycles, data_text(routine, call->results));
    else
        g_string_append_printf(text, _("After %d cycles it has left %s."), call->replay->cycles,
                               data_text(routine, call->results));
    g_string_append(text, "\n\n");
}

/* How many steps each run takes from `from` until both are at one instruction again. */
static void find_meeting(const Replay *const runs[2], int from, int lengths[2]) {
    for (int sum = 0; sum <= 4 * ROWS_AFTER; sum++)
        for (int one = 0, other = sum; one <= sum; one++, other--)
            if (from + one < (int)runs[0]->steps->len && from + other < (int)runs[1]->steps->len &&
                replay_step(runs[0], from + one)->pc == replay_step(runs[1], from + other)->pc) {
                lengths[0] = one;
                lengths[1] = other;
                return;
            }
    for (int side = 0; side < 2; side++)
        lengths[side] = (int)runs[side]->steps->len - from;
}

/* An index below 0 is for a run that skips the instruction. */
static void append_row(const Routine *routine, GString *text, const Replay *const runs[2], int one,
                       int other) {
    const ReplayStep *step = one < 0 ? replay_step(runs[1], other) : replay_step(runs[0], one);
    if (step->opcode->mnemonic != OP_RTS)
        g_string_append_printf(text, "| %s | %s | %s |\n", code_of(routine, step),
                               one < 0 ? "" : effect_of(routine, runs[0], one),
                               other < 0 ? "" : effect_of(routine, runs[1], other));
}

static void append_rows(const Routine *routine, GString *text, const Replay *const runs[2],
                        int step) {
    int first = step, lengths[2];
    while (first > MAX(step - ROWS_BEFORE, 0) &&
           (first > step - 2 || replay_step(runs[0], first - 1)->opcode->mode != MODE_RELATIVE ||
            opcode_deciding_flag(replay_step(runs[0], first - 1)->opcode) == PLACE_C))
        first--;
    for (int i = first; i <= step; i++)
        append_row(routine, text, runs, i, i);
    find_meeting(runs, ++step, lengths);
    for (int side = 0; side < 2; side++) {
        for (int i = step; i < step + MIN(lengths[side], ROWS_AFTER); i++)
            append_row(routine, text, runs, side ? -1 : i, side ? i : -1);
        if (lengths[side] > ROWS_AFTER)
            g_string_append(text, side ? "| … | | … |\n" : "| … | … | |\n");
    }
    if (step + lengths[0] < (int)runs[0]->steps->len &&
        step + lengths[1] < (int)runs[1]->steps->len)
        append_row(routine, text, runs, step + lengths[0], step + lengths[1]);
}

static void append_boundary(const Routine *routine, GString *text, const Boundary *boundary) {
    Pool *pool = routine->pool;
    const Call *calls[] = {call_new(routine, &boundary->cases[0]),
                           call_new(routine, &boundary->cases[1])};
    const Replay *runs[] = {calls[0]->replay, calls[1]->replay};
    const Variable *input = routine_input(routine, boundary->input)->variable;
    const char *names[2], *code = code_of(routine, replay_step(runs[0], boundary->step));
    for (int side = 0; side < 2; side++)
        names[side] =
            input->place == PLACE_NOWHERE
                ? (side ? _("the second call") : _("the first call"))
                : pool_print(
                      pool, "`%s` = %s", input->name,
                      pool_take(pool, variable_format(
                                          input, boundary->cases[side].values[boundary->input])));
    if (boundary->step && replay_step(runs[0], boundary->step)->opcode->mode == MODE_RELATIVE)
        code = pool_print(pool, "%s, %s",
                          code_of(routine, replay_step(runs[0], boundary->step - 1)), code);
    g_string_append_printf(
        text, "### %s\n\n",
        pool_print(pool,
                   replay_step(runs[0], boundary->step)->opcode->mode == MODE_RELATIVE
                       ? _("Either side of %s")
                       : _("The carry into %s"),
                   code));
    g_string_append_printf(text, "| %s | %s | %s |\n|---|---|---|\n", _("Instruction"), names[0],
                           names[1]);
    append_rows(routine, text, runs, boundary->step);
    g_string_append_c(text, '\n');
    for (int side = 0; side < 2; side++)
        g_string_append_printf(text, "- %s\n",
                               pool_print(pool, _("From %s it leaves %s, in %d cycles."),
                                          data_text(routine, calls[side]->given),
                                          data_text(routine, calls[side]->results),
                                          runs[side]->cycles));
    g_string_append_c(text, '\n');
}

/* A test of one bit has no edge to get wrong, so those come last. */
static GPtrArray *choose_boundaries(const Routine *routine) {
    const GArray *boundaries = routine->exploration->boundaries;
    GPtrArray *chosen = pool_list(routine->pool);
    for (int bits = 0; bits < 2; bits++)
        for (guint i = 0; i < boundaries->len && chosen->len < (bits ? 2 : MOST_TRACES); i++) {
            const Boundary *boundary = &g_array_index(boundaries, Boundary, i);
            const Line *line = source_line_at(routine->source, boundary->address);
            if (line && line->own && (boundary->condition.kind == CONDITION_BIT) == bits)
                list_add(chosen, boundary);
        }
    return chosen;
}

void append_traces(const Routine *routine, GString *text) {
    if (!routine->exploration->cases->len)
        return;
    append_whole_call(routine, text);
    const GPtrArray *chosen = choose_boundaries(routine);
    bool are_near = true;
    FOR_EACH (const Boundary, boundary, chosen)
        are_near &= boundary->input != routine_pattern(routine);
    if (chosen->len)
        g_string_append_printf(
            text, "## %s\n\n%s\n\n", _("At the boundaries"),
            are_near
                ? _("Each table follows two calls that are nearly the same, at the place where they part. Faults hide at such edges. An empty cell is an instruction which that call skips.")
                : _("Each table follows two calls at the place where they part. An empty cell is an instruction which that call skips."));
    FOR_EACH (const Boundary, boundary, chosen)
        append_boundary(routine, text, boundary);
}
