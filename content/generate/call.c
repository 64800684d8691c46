#include "content/generate/call.h"

#include "content/generate/words.h"
#include "content/snippet.h"

#include <glib/gi18n-lib.h>

enum { FEW_INPUTS = 3, MOST_VALUES = G_N_ELEMENTS(((Datum *)NULL)->values) };

typedef bool (*Touches)(const ReplayStep *step, uint16_t address);

/* The offsets of the first and last of `size` bytes that the run touched; false for none. */
static bool find_touched(const Replay *replay, Touches touches, int start, int size, int *first,
                         int *last) {
    *first = size;
    *last = -1;
    for (int i = 0; i < (int)replay->steps->len; i++) {
        const ReplayStep *step = replay_step(replay, i);
        int offsets[] = {step->address - start, step->pointer - start};
        for (size_t k = 0; k < G_N_ELEMENTS(offsets); k++)
            if (offsets[k] >= 0 && offsets[k] < size && touches(step, start + offsets[k])) {
                *first = MIN(*first, offsets[k]);
                *last = MAX(*last, offsets[k]);
            }
    }
    return *last >= 0;
}

static bool step_touches(const ReplayStep *step, uint16_t address) {
    return step_reads(step, address) || step_writes(step, address);
}

static void add_datum(const Routine *routine, Call *call, GPtrArray *data, Datum datum,
                      const uint8_t *bytes) {
    int width = datum.is_behind_pointer ? 1 : datum.variable->width;
    const uint8_t *start = bytes + datum.first * width;
    datum.is_uniform = width == 1 && datum.count > MOST_VALUES && datum.count <= 0x100 &&
                       memcmp(start, start + 1, datum.count - 1) == 0;
    call->is_whole &= data != call->given || datum.count <= MOST_VALUES || datum.is_uniform;
    for (int i = 0; i < CLAMP(datum.count, 1, MOST_VALUES); i++) {
        const uint8_t *at = start + i * width;
        datum.values[i] = datum.is_behind_pointer
                              ? *at
                              : variable_wrap(datum.variable, width > 1 ? at[0] | at[1] << 8 : *at);
    }
    list_add(data, pool_keep(routine->pool, g_memdup2(&datum, sizeof datum), g_free));
}

/* A short table is told whole, and a long one as far as it was read. */
static void add_pointer(const Routine *routine, Call *call, const Variable *variable, int target) {
    const uint16_t *constants = &routine->exploration->subject->constants[target];
    Datum datum = {variable, true};
    while (datum.count <= MOST_VALUES && constants[datum.count] != NOT_CONSTANT)
        datum.count++;
    int first, last;
    if (datum.count > MOST_VALUES)
        datum.count =
            find_touched(call->replay, step_reads, target, 0x100, &first, &last) ? last + 1 : 0;
    else
        FOR_EACH (const Clause, clause, routine->clauses) {
            int32_t at;
            if (g_str_equal(clause->key, "at") && value_parse(NULL, clause->value, &at) &&
                at == target)
                datum.table = clause->section + strlen("table ");
        }
    if (datum.count)
        add_datum(routine, call, call->given, datum, &routine->exploration->start.memory[target]);
}

/* Of many inputs, those that the run never read are left out: they would only distract. */
static void add_given(const Routine *routine, Call *call, const Variable *variable) {
    const Subject *subject = routine->exploration->subject;
    const Trial *start = &routine->exploration->start;
    if (variable->place != PLACE_MEMORY) {
        uint8_t value = variable->place >= PLACE_PAD_1
                            ? start->pads[variable->place - PLACE_PAD_1]
                            : registers_get(&call->replay->entry, variable->place);
        add_datum(routine, call, call->given, (Datum){variable}, &value);
        return;
    }
    int address = subject_address(subject, variable, 0), first, last;
    const uint8_t *bytes = &start->memory[address];
    bool was_read =
        find_touched(call->replay, step_reads, address, variable_size(variable), &first, &last);
    int target = variable->width == 2 && !variable->count ? bytes[0] | bytes[1] << 8 : 0;
    if (contract_input(subject->contract, variable->name) < 0 && target >= TABLES_START &&
        target < PROGRAM_ROM_START && subject->constants[target] != NOT_CONSTANT) {
        add_pointer(routine, call, variable, target);
    } else if (was_read && variable->count) {
        first /= variable->width;
        add_datum(routine, call, call->given,
                  (Datum){variable, false, first, last / variable->width - first + 1}, bytes);
    } else if (was_read || (!variable->count && (variable->is_output ||
                                                 subject->contract->input_count <= FEW_INPUTS))) {
        add_datum(routine, call, call->given, (Datum){variable}, bytes);
    }
}

static void add_result(const Routine *routine, Call *call, const Variable *variable) {
    if (variable->place != PLACE_MEMORY) {
        uint8_t value = registers_get(&call->replay->registers, variable->place);
        add_datum(routine, call, call->results, (Datum){variable}, &value);
        return;
    }
    int address = subject_address(routine->exploration->subject, variable, 0), first, last;
    const uint8_t *bytes = &call->replay->memory[address];
    int size = variable_size(variable), width = variable->width;
    Datum datum = {variable};
    if (variable->count) {
        if (!find_touched(call->replay, step_touches, address, size, &first, &last))
            return;
        datum.first = first / width;
        datum.count = last / width - datum.first + 1;
    }
    for (int i = 0; i < MIN(datum.count, MOST_VALUES); i++) {
        int at = address + (datum.first + i) * width;
        datum.written |= find_touched(call->replay, step_writes, at, width, &first, &last) << i;
        datum.ignored |= !find_touched(call->replay, step_touches, at, width, &first, &last) << i;
    }
    add_datum(routine, call, call->results, datum, bytes);
}

const Call *call_new(const Routine *routine, const Case *which) {
    Pool *pool = routine->pool;
    const Replay *replay =
        POOL_KEEP(routine->runs, exploration_run(routine->exploration, which), replay_free);
    if (!replay)
        return NULL;
    Call *call = POOL_NEW(pool, Call);
    *call = (Call){replay, pool_list(pool), pool_list(pool), true};
    size_t count;
    const Variable *variables = contract_variables(routine->exploration->subject->contract, &count);
    for (const Variable *variable = variables; variable < variables + count; variable++) {
        if (variable->is_input && variable->place != PLACE_NOWHERE)
            add_given(routine, call, variable);
        if (variable->is_output)
            add_result(routine, call, variable);
    }
    return call;
}

const Call *call_whole(const Routine *routine, const Case *which, int pattern) {
    const Call *call = call_new(routine, which);
    int input = routine_pattern(routine);
    if (call && !call->is_whole && input >= 0 &&
        input_index(routine_input(routine, input), pattern) >= 0) {
        Case plain = *which;
        plain.values[input] = pattern;
        call = call_new(routine, &plain);
    }
    return call && call->is_whole ? call : NULL;
}

static const char *value_text(Pool *pool, const Datum *datum, int index) {
    return datum->is_behind_pointer
               ? pool_print(pool, "%d", datum->values[index])
               : pool_take(pool, variable_format(datum->variable, datum->values[index]));
}

static const char *values_text(Pool *pool, const Datum *datum) {
    const char *first = value_text(pool, datum, 0);
    if (datum->is_uniform && !datum->ignored)
        return pool_print(pool, "%s, %s, …, %s", first, first, first);
    GPtrArray *values = pool_list(pool);
    for (int i = 0; i < CLAMP(datum->count, 1, MOST_VALUES); i++)
        list_add(values, datum->ignored >> i & 1 ? "–" : value_text(pool, datum, i));
    if (datum->count > MOST_VALUES)
        list_add(values, "…");
    return pool_join(pool, values, ", ");
}

const char *data_text(const Routine *routine, const GPtrArray *data) {
    Pool *pool = routine->pool;
    GPtrArray *parts = pool_list(pool);
    FOR_EACH (const Datum, datum, data) {
        const char *name = datum->variable->name, *values = values_text(pool, datum);
        int last = datum->first + datum->count - 1;
        list_add(parts,
                 datum->table               ? pool_print(pool, "`%s` → `%s`", name, datum->table)
                 : datum->is_behind_pointer ? pool_print(pool, "`%s` → (%s)", name, values)
                 : !datum->count            ? pool_print(pool, "`%s` = %s", name, values)
                 : datum->count == 1        ? pool_print(pool, "`%s[%d]` = %s", name, last, values)
                 : datum->count == datum->variable->count
                     ? pool_print(pool, "`%s` = (%s)", name, values)
                     : pool_print(pool, "`%s[%d..%d]` = (%s)", name, datum->first, last, values));
    }
    return parts->len ? pool_join(pool, parts, ", ") : _("nothing");
}

static const char *operand(Pool *pool, const Variable *variable, int offset) {
    offset += variable->offset;
    return !variable->symbol ? pool_print(pool, "$%04X", offset)
           : offset          ? pool_print(pool, "%s+%d", variable->symbol, offset)
                             : variable->symbol;
}

static const char *byte_expression(const Routine *routine, const Variable *variable, int offset) {
    const ProgramSymbol *symbol =
        variable->symbol ? program_symbol(routine->source->program, variable->symbol) : NULL;
    if (!symbol || !symbol->segment)
        return pool_print(routine->pool, "ram[$%04X]",
                          subject_address(routine->exploration->subject, variable, 0) + offset);
    return symbol->size == 1 && !(offset + variable->offset)
               ? symbol->name
               : pool_print(routine->pool, "%s[%d]", symbol->name, offset + variable->offset);
}

const char *output_expression(const Routine *routine, const Variable *variable, int element) {
    if (variable->place != PLACE_MEMORY)
        return place_name(variable->place);
    const char *low = byte_expression(routine, variable, element * variable->width);
    return variable->width == 1 ? low
                                : pool_print(routine->pool, "%s + 256 * %s", low,
                                             byte_expression(routine, variable, element * 2 + 1));
}

#define EMIT(text, format, ...) g_string_append_printf(text, "        " format "\n", ##__VA_ARGS__)

static const char *immediate(Pool *pool, const Datum *datum) {
    const Variable *variable = datum->variable;
    int value = datum->values[0];
    if (variable->display == DISPLAY_PAD)
        return pool_print(pool, "$%02X        ; %s", value, values_text(pool, datum));
    return pool_print(pool, "%s%s", value < 0 && variable->width == 1 ? "<" : "",
                      values_text(pool, datum));
}

static void emit_store(Pool *pool, const Datum *datum, GString *code, GString *tables) {
    const Variable *variable = datum->variable;
    const char *value = immediate(pool, datum);
    if (datum->is_uniform && !datum->is_behind_pointer) {
        EMIT(code, "lda #%d", datum->values[0] & 0xFF);
        EMIT(code, "ldx #0");
        g_string_append_printf(code, ":       sta %s,x\n", operand(pool, variable, datum->first));
        EMIT(code, "inx");
        if (datum->count <= UINT8_MAX)
            EMIT(code, "cpx #%d", datum->count);
        EMIT(code, "bne :-");
        return;
    }
    if (datum->count) {
        value = pool_print(pool, "%s_data", variable->name);
        g_string_append_printf(tables, "%s:\n", value);
        if (datum->is_uniform)
            EMIT(tables, ".res %d, %d", datum->count, datum->values[0]);
        else
            EMIT(tables, "%s %s",
                 variable->width == 2 && !datum->is_behind_pointer ? ".word" : ".byte",
                 values_text(pool, datum));
    }
    if (datum->count && !datum->is_behind_pointer) {
        EMIT(code, "ldx #%d", datum->count * variable->width - 1);
        g_string_append_printf(code, ":       lda %s,x\n", value);
        EMIT(code, "sta %s,x", operand(pool, variable, datum->first * variable->width));
        EMIT(code, "dex");
        EMIT(code, "bpl :-");
        return;
    }
    for (int half = 0; half < variable->width; half++) {
        EMIT(code, "lda #%s%s", variable->width == 1 ? "" : half ? ">" : "<", value);
        EMIT(code, "sta %s", operand(pool, variable, half));
    }
}

static const char *claims_text(const Routine *routine, const Call *call) {
    Pool *pool = routine->pool;
    GString *text = pool_string(pool);
    FOR_EACH (const Datum, datum, call->results) {
        GPtrArray *claims = pool_list(pool);
        for (int i = 0; i < CLAMP(datum->count, 1, MOST_VALUES) && claims->len < 3; i++)
            if (!(datum->ignored >> i & 1))
                list_add(
                    claims,
                    pool_print(pool,
                               datum->variable->display == DISPLAY_HEX ? "%s = $%02X" : "%s = %d",
                               output_expression(routine, datum->variable, datum->first + i),
                               datum->values[i] & (datum->variable->width == 2 ? 0xFFFF : 0xFF)));
        g_string_append_printf(text, "; => %s\n", pool_join(pool, claims, ", "));
    }
    return text->str;
}

static bool snippet_holds(const Routine *routine, const char *text) {
    g_autoptr(Files) files = files_new();
    files_put(files, pool_print(routine->pool, "/exercises/%s/" SOLUTION_PATH, routine->id),
              routine->source->text);
    char root[] = "/exercises";
    Course course = {.files = files, .include_folder = root, .exercises_folder = root};
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(Snippet) snippet = snippet_run(&course, text, found);
    if (snippet)
        snippet_check_claims(snippet, text, found);
    return !diagnostics_first_error(found);
}

const char *call_snippet(const Routine *routine, const Call *call, bool claims) {
    Pool *pool = routine->pool;
    GString *code = pool_string(pool), *tables = pool_string(pool);
    EMIT(code, ".include \"%s/" SOLUTION_PATH "\"", routine->id);
    EMIT(code, ".segment \"CODE\"");
    g_string_append(code, "start:\n");
    FOR_EACH (const Datum, datum, call->given)
        if (datum->variable->place == PLACE_MEMORY)
            emit_store(pool, datum, code, tables);
    FOR_EACH (const Datum, datum, call->given) {
        Place place = datum->variable->place;
        if (place <= PLACE_Y)
            EMIT(code, "ld%c #%s", "axy"[place], immediate(pool, datum));
        else if (place == PLACE_C)
            EMIT(code, "%s", datum->values[0] ? "sec" : "clc");
        else if (place != PLACE_MEMORY)
            return NULL;
    }
    EMIT(code, "jsr %s", routine->name);
    EMIT(code, "rts");
    g_string_append(code, tables->str);
    const char *claimed = pool_print(pool, "%s%s", code->str, claims_text(routine, call));
    return !snippet_holds(routine, claimed) ? NULL : claims ? claimed : code->str;
}
