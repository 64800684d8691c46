#include "engine/debug/timing.h"

#include "engine/cpu/disassemble.h"

enum { RESET_VECTOR = 0xFFFC, OAM_DMA = 0x4014 };

static bool enters_handler(const TraceRow *row) {
    return row->kind == NES_STEP_NMI || row->kind == NES_STEP_IRQ;
}

static bool is_instruction(const TraceRow *row, Mnemonic mnemonic) {
    return row->kind == NES_STEP_INSTRUCTION && opcodes[row->bytes[0]].mnemonic == mnemonic;
}

/* A routine starts wherever something calls, at each export, and at each end of a .proc. Gives, for
 * each address, the start of the routine that it is in. The caller frees it. */
static uint16_t *map_routines(const Probe *probe, const TraceRow *rows, size_t count) {
    uint16_t *starts = g_new0(uint16_t, 0x10000);
    const Program *program = probe->program;
    uint16_t reset = nes_peek(probe->nes, RESET_VECTOR) | nes_peek(probe->nes, RESET_VECTOR + 1)
                                                              << 8;
    starts[reset] = reset;
    for (size_t i = 0; i < count; i++) {
        uint16_t entry = i ? rows[i - 1].after.pc : 0;
        if (i && entry != rows[i].before.pc)
            starts[rows[i].before.pc] = rows[i].before.pc; /* a scenario called it */
        else if (i && (enters_handler(&rows[i - 1]) || is_instruction(&rows[i - 1], OP_JSR)))
            starts[entry] = entry;
    }
    for (size_t i = 0; program && i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        const ProgramRange *first = symbol->segment && symbol->segment->on_cpu_bus
                                        ? program_range_at(program, symbol->value)
                                        : NULL;
        if (!first || first->kind != BYTES_INSTRUCTION)
            continue;
        bool is_proc = symbol->size > first->size;
        uint16_t after = first->address + symbol->size;
        if (is_proc || symbol->exported)
            starts[first->address] = first->address;
        if (is_proc)
            starts[after] = after;
    }
    for (int address = 1; address < 0x10000; address++)
        if (!starts[address] && address != PROGRAM_ROM_START)
            starts[address] = starts[address - 1];
    return starts;
}

/* Narrows the rows to the last whole frame, if they hold one. */
static bool find_frame(const TraceRow *rows, size_t *first, size_t *end) {
    size_t ends[2], found = 0;
    for (size_t i = *end; i && found < 2; i--)
        if (rows[i - 1].frame_ended)
            ends[found++] = i;
    if (found == 2) {
        *end = ends[0];
        *first = ends[1];
    }
    return found == 2;
}

static void routine_clear(void *routine) {
    g_free(((RoutineTime *)routine)->name);
}

static int compare_routines(const void *a, const void *b) {
    const RoutineTime *left = a, *right = b;
    return left->name && right->name ? right->cycles - left->cycles : !left->name - !right->name;
}

typedef struct {
    Timing *timing;
    const Probe *probe;
    GHashTable *indexes; /* a routine's start and kind -> its index plus 1 */
} Tally;

static RoutineTime *routine_of(Tally *tally, uint16_t start, WorkKind kind) {
    GArray *routines = tally->timing->routines;
    void *key = GUINT_TO_POINTER((kind == WORK_WAITING ? 0 : start) * WORK_KINDS + kind);
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(tally->indexes, key));
    if (!index) {
        RoutineTime routine = {.kind = kind};
        if (kind != WORK_WAITING) {
            routine.name = trace_label_name(tally->probe->program, start);
            routine.source = stage_range_at(tally->probe->nes, tally->probe->program, start);
        }
        index = g_array_append_val(routines, routine)->len;
        g_hash_table_insert(tally->indexes, key, GUINT_TO_POINTER(index));
    }
    return &g_array_index(routines, RoutineTime, index - 1);
}

static void add_time(Timing *timing, WorkKind kind, int cycles) {
    GArray *spans = timing->spans;
    if (!spans->len || g_array_index(spans, WorkSpan, spans->len - 1).kind != kind)
        g_array_append_vals(spans, &(WorkSpan){kind, timing->cycles}, 1);
    g_array_index(spans, WorkSpan, spans->len - 1).cycles += cycles;
    timing->cycles_of[kind] += cycles;
    timing->cycles += cycles;
}

/* The copy of the sprites holds up the step after its write. */
static bool uses_ppu(const TraceRow *row, const TraceRow *before) {
    return (row->writes && row->address >> 13 == 1) ||
           (before && before->writes && before->address == OAM_DMA);
}

Timing *timing_measure(const Debugger *debugger) {
    Timing *timing = g_new0(Timing, 1);
    timing->routines = g_array_new(FALSE, FALSE, sizeof(RoutineTime));
    timing->spans = g_array_new(FALSE, FALSE, sizeof(WorkSpan));
    g_array_set_clear_func(timing->routines, routine_clear);
    size_t first = 0, end;
    const TraceRow *rows = debugger_trace(debugger, &end);
    g_autofree uint16_t *starts = map_routines(debugger_probe(debugger), rows, end);
    timing->whole_frame = find_frame(rows, &first, &end);

    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    Tally tally = {timing, debugger_probe(debugger), indexes};
    WaitLoop loop = {0};
    bool in_nmi = false;
    for (size_t i = 0; i < end; i++) {
        const TraceRow *row = &rows[i];
        in_nmi |= row->kind == NES_STEP_NMI;
        WorkKind kind = loop.waiting && !enters_handler(row) ? WORK_WAITING
                        : in_nmi                             ? WORK_NMI
                                                             : WORK_MAIN;
        in_nmi &= !is_instruction(row, OP_RTI);
        wait_loop_follow(&loop, row->before.pc, row->after);
        if (i < first)
            continue;
        uint16_t pc = enters_handler(row) ? row->after.pc : row->before.pc;
        /* Code before the first start that is known goes by the first row's name. */
        uint16_t start = starts[pc] ? starts[pc] : rows[0].before.pc;
        RoutineTime *routine = routine_of(&tally, start, kind);
        routine->cycles += row->cycles;
        routine->calls += pc == start && !enters_handler(row) &&
                          (!i || enters_handler(row - 1) || is_instruction(row - 1, OP_JSR) ||
                           starts[row[-1].before.pc] != starts[pc]);
        add_time(timing, kind, row->cycles);
        if (kind == WORK_NMI && uses_ppu(row, i ? row - 1 : NULL))
            timing->ppu_cycles = timing->cycles;
    }
    g_array_sort(timing->routines, compare_routines);
    return timing;
}

void timing_free(Timing *timing) {
    if (!timing)
        return;
    g_array_unref(timing->routines);
    g_array_unref(timing->spans);
    g_free(timing);
}
