#include "engine/debug/inspect.h"

#include "engine/base/text.h"
#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { STACK_PAGE = 0x100, LONGEST_WAIT_LOOP = 4 };

static int compare_variables(const void *a, const void *b) {
    return ((const InspectedVariable *)a)->address - ((const InspectedVariable *)b)->address;
}

/* A constant is a variable only if the code names it as an address. The caller frees the result,
 * which has a flag for each symbol. */
static bool *find_addressed_symbols(const Program *program) {
    bool *addressed = g_new0(bool, program->symbol_count);
    for (size_t i = 0; i < program->range_count; i++) {
        const ProgramSymbol *symbol = probe_addressed_symbol(&program->ranges[i]);
        if (symbol)
            addressed[symbol - program->symbols] = true;
    }
    return addressed;
}

GArray *inspect_variables(const Program *program) {
    GArray *variables = g_array_new(FALSE, FALSE, sizeof(InspectedVariable));
    if (!program)
        return variables;
    g_autofree bool *addressed = find_addressed_symbols(program);
    for (size_t i = 0; i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        if (!probe_symbol_is_variable(symbol) || !(symbol->is_label || addressed[i]))
            continue;
        const ProgramRange *range = program_range_at(program, symbol->value);
        uint32_t size = symbol->size                                        ? symbol->size
                        : range && (int32_t)range->address == symbol->value ? range->size
                                                                            : 1;
        InspectedVariable variable = {symbol->name, symbol->value, size, symbol->module};
        g_array_append_val(variables, variable);
    }
    g_array_sort(variables, compare_variables);
    return variables;
}

static int bytes_pushed(const TraceRow *row) {
    Mnemonic mnemonic = opcodes[row->bytes[0]].mnemonic;
    if (row->kind == NES_STEP_NMI || row->kind == NES_STEP_IRQ || mnemonic == OP_BRK)
        return 3;
    return mnemonic == OP_JSR ? 2 : mnemonic == OP_PHA || mnemonic == OP_PHP;
}

/* The row that pushed what now lies above the stack pointer `s`, if the trace goes back to it. */
static const TraceRow *find_push(const Debugger *debugger, uint8_t s) {
    size_t count;
    const TraceRow *rows = debugger_trace(debugger, &count);
    for (size_t i = count; i-- && rows[i].after.s <= s;)
        if (rows[i].after.s == s && bytes_pushed(&rows[i]))
            return &rows[i];
    return NULL;
}

static uint16_t peek_word(const Nes *nes, uint16_t address) {
    return nes_peek(nes, address) | nes_peek(nes, address + 1) << 8;
}

static StackEntry describe_push(const TraceRow *row, uint16_t address) {
    if (bytes_pushed(row) == 3)
        return (StackEntry){address, 3, g_strdup(_("The flags and place that an interrupt saved")),
                            row->range};
    bool flags = opcodes[row->bytes[0]].mnemonic == OP_PHP;
    return (StackEntry){address, 1, g_strdup(flags ? _("The flags, from PHP") : _("A, from PHA")),
                        row->range};
}

/* A return address can be told without the trace: it points at the last byte of a JSR. */
static StackEntry describe_entry(const Debugger *debugger, uint8_t s, int room) {
    const Probe *probe = debugger_probe(debugger);
    uint16_t address = STACK_PAGE + s + 1, call = peek_word(probe->nes, address) - 2;
    const TraceRow *row = find_push(debugger, s);
    if (row && bytes_pushed(row) != 2)
        return describe_push(row, address);
    if (room >= 3 && peek_word(probe->nes, address + 1) == STAGE_IDLE)
        return (StackEntry){address, 3, g_strdup(_("The flags and place that an interrupt saved"))};
    if (room >= 2 && call + 3 == STAGE_IDLE)
        return (StackEntry){address, 2, g_strdup(_("Where to return to the caller"))};
    if (room < 2 || call < PROGRAM_ROM_START ||
        opcodes[nes_peek(probe->nes, call)].mnemonic != OP_JSR)
        return (StackEntry){address, 1, g_strdup(_("A byte"))};
    g_autofree char *name = trace_label_name(probe->program, peek_word(probe->nes, call + 1));
    return (StackEntry){address, 2, g_strdup_printf(_("Where to return from %s"), name),
                        stage_range_at(probe->nes, probe->program, call)};
}

static void stack_entry_clear(void *entry) {
    g_free(((StackEntry *)entry)->words);
}

GArray *inspect_stack(const Debugger *debugger) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(StackEntry));
    g_array_set_clear_func(entries, stack_entry_clear);
    int top = debugger_stack_top(debugger), s = nes_registers(debugger_probe(debugger)->nes).s;
    while (s < top) {
        StackEntry entry = describe_entry(debugger, s, top - s);
        g_array_append_val(entries, entry);
        s += entry.size;
    }
    if (!debugger_has_console(debugger) && s == top) {
        StackEntry caller = {STACK_PAGE + s + 1, 2, g_strdup(_("Where to return to the caller"))};
        g_array_append_val(entries, caller);
    }
    return entries;
}

static bool starts_alike(const TraceRow *a, const TraceRow *b) {
    const NesRegisters *one = &a->before, *other = &b->before;
    return a->kind == b->kind && one->pc == other->pc && one->a == other->a && one->x == other->x &&
           one->y == other->y && one->s == other->s && !a->writes;
}

size_t inspect_repeats_before(const TraceRow *rows, size_t count, size_t index) {
    for (size_t period = 1; period <= LONGEST_WAIT_LOOP && index + period <= count; period++) {
        size_t repeats = 0;
        while (repeats < index &&
               starts_alike(&rows[index - 1 - repeats], &rows[index - 1 - repeats + period]))
            repeats++;
        if (repeats >= 2 * period)
            return repeats;
    }
    return 0;
}

char *inspect_source(const Program *program, const char *path) {
    for (size_t i = 0; i < program->file_count; i++)
        if (!program->files[i].binary && g_str_equal(program->files[i].path, path))
            return text_from_bytes(program->files[i].bytes);
    return NULL;
}

char *inspect_disassembly(const Probe *probe, uint16_t address, int count, uint16_t *addresses) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        TraceRow row = {.before.pc = addresses[i] = address};
        for (size_t j = 0; j < sizeof row.bytes; j++)
            row.bytes[j] = nes_peek(probe->nes, address + j);
        g_autofree char *code = trace_row_code(&row, probe->program);
        g_string_append_printf(text, "    %-20s ; $%04X\n", code, address);
        address += opcodes[row.bytes[0]].size;
    }
    return g_string_free(text, FALSE);
}
