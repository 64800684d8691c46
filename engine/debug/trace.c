#include "engine/debug/trace.h"

#include "engine/base/text.h"
#include "engine/cpu/disassemble.h"

#include <string.h>

enum { DEFAULT_ROW_LIMIT = 10000 };

static bool moves_a_byte(const Opcode *opcode) {
    switch (opcode->mnemonic) {
    case OP_PHA:
    case OP_PHP:
    case OP_PLA:
    case OP_PLP: return true;
    default: return opcode->access != ACCESS_NONE && opcode->mode > MODE_IMMEDIATE;
    }
}

/* A pointer is read before what it points to, so the last read is the operand. */
static void note_operand(TraceRow *row, const NesStep *step) {
    for (int i = 0; i < step->access_count; i++) {
        const NesAccess *access = &step->accesses[i];
        if (access->kind != NES_ACCESS_READ && access->kind != NES_ACCESS_WRITE)
            continue;
        bool write = access->kind == NES_ACCESS_WRITE;
        row->reads = !write || opcodes[step->opcode].access == ACCESS_MODIFY;
        row->writes = write;
        if (!write || !row->reads)
            row->old_value = write ? access->before : access->value;
        row->address = access->address;
        row->value = access->value;
    }
}

TraceRow trace_step(Nes *nes, const Program *program) {
    TraceRow row = {.cycle = nes_time(nes).cycle, .before = nes_registers(nes)};
    row.range = stage_range_at(nes, program, row.before.pc);
    for (size_t i = 0; i < sizeof row.bytes; i++)
        row.bytes[i] = nes_peek(nes, row.before.pc + i);
    NesStep step;
    nes_step(nes, &step);
    row.kind = step.kind;
    row.cycles = step.cycles;
    row.frame_ended = step.frame_ended;
    row.after = nes_registers(nes);
    if (step.kind == NES_STEP_INSTRUCTION && moves_a_byte(&opcodes[step.opcode]))
        note_operand(&row, &step);
    return row;
}

static const char *register_name(uint16_t address) {
    static const char *const video[] = {"PPUCTRL", "PPUMASK",   "PPUSTATUS", "OAMADDR",
                                        "OAMDATA", "PPUSCROLL", "PPUADDR",   "PPUDATA"};
    static const char *const others[] = {
        "SQ1_VOL",   "SQ1_SWEEP", "SQ1_LO",     "SQ1_HI",    "SQ2_VOL",  "SQ2_SWEEP",
        "SQ2_LO",    "SQ2_HI",    "TRI_LINEAR", NULL,        "TRI_LO",   "TRI_HI",
        "NOISE_VOL", NULL,        "NOISE_LO",   "NOISE_HI",  "DMC_FREQ", "DMC_RAW",
        "DMC_START", "DMC_LEN",   "OAMDMA",     "APUSTATUS", "JOYPAD1",  "JOYPAD2"};
    if (address >= 0x2000 && address < 0x2008)
        return video[address - 0x2000];
    return address >= 0x4000 && address < 0x4018 ? others[address - 0x4000] : NULL;
}

static const char *unscoped(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static const ProgramSymbol *symbol_covering(const Program *program, uint16_t address) {
    const ProgramSymbol *label = program_label_at(program, address);
    if (label)
        return label;
    /* Of all the constants with that value, only one that the code uses as an address will do. */
    for (size_t i = 0; address < NES_RAM_SIZE && i < program->range_count; i++) {
        const ProgramSymbol *symbol = probe_addressed_symbol(&program->ranges[i]);
        if (symbol && symbol->value == address && probe_symbol_is_variable(symbol))
            return symbol;
    }
    return NULL;
}

char *trace_address_name(const Program *program, uint16_t address) {
    if (register_name(address))
        return g_strdup(register_name(address));
    const ProgramSymbol *symbol = program ? symbol_covering(program, address) : NULL;
    if (!symbol)
        return g_strdup_printf(address < 0x100 ? "$%02X" : "$%04X", address);
    if (symbol->value == address)
        return g_strdup(unscoped(symbol->name));
    return g_strdup_printf("%s+%d", unscoped(symbol->name), address - symbol->value);
}

char *trace_label_name(const Program *program, uint16_t address) {
    const ProgramSymbol *label = program ? program_label_at(program, address) : NULL;
    if (label && label->value == address)
        return g_strdup(unscoped(label->name));
    return g_strdup_printf("$%04X", address);
}

char *trace_row_code(const TraceRow *row, const Program *program) {
    if (row->kind == NES_STEP_NMI || row->kind == NES_STEP_IRQ)
        return g_strdup(row->kind == NES_STEP_NMI ? "NMI" : "IRQ");
    const Opcode *opcode = &opcodes[row->bytes[0]];
    g_autofree char *name = NULL;
    if (opcode->mode > MODE_IMMEDIATE) {
        uint16_t operand = disassemble_operand(row->bytes, row->before.pc);
        bool jumps = opcode->access == ACCESS_NONE && opcode->mode != MODE_INDIRECT;
        name = jumps ? trace_label_name(program, operand) : trace_address_name(program, operand);
    }
    char text[128];
    disassemble(row->bytes, row->before.pc, name, text, sizeof text);
    return g_strdup(text);
}

static char *source_line(const Program *program, Span span) {
    size_t file = 0, size;
    while (file < program->file_count && !g_str_equal(program->files[file].path, span.file))
        file++;
    if (file == program->file_count)
        return NULL;
    const char *start = g_bytes_get_data(program->files[file].bytes, &size), *end = start + size;
    for (int line = 1; line < span.line; line++) {
        start = memchr(start, '\n', end - start);
        if (!start++)
            return NULL;
    }
    const char *line_end = memchr(start, '\n', end - start);
    g_autoptr(GBytes) line = g_bytes_new_static(start, (line_end ? line_end : end) - start);
    return text_from_bytes(line);
}

char *trace_row_text(const TraceRow *row, const Program *program) {
    const ProgramRange *range = row->kind == NES_STEP_INSTRUCTION ? row->range : NULL;
    bool plain = range && range->kind == BYTES_INSTRUCTION && range->address == row->before.pc &&
                 range->span.length && !trace_is_in_macro(range);
    g_autofree char *line = plain ? source_line(program, range->span) : NULL;
    if (!line || range->span.column - 1 + range->span.length > g_utf8_strlen(line, -1))
        return trace_row_code(row, program);
    return g_utf8_substring(line, range->span.column - 1,
                            range->span.column - 1 + range->span.length);
}

bool trace_is_in_macro(const ProgramRange *range) {
    return range->span.line != range->call_site.line ||
           !g_str_equal(range->span.file, range->call_site.file);
}

bool trace_can_go_on(const Probe *probe) {
    uint16_t pc = nes_registers(probe->nes).pc;
    const ProgramRange *range = program_range_at(probe->program, pc);
    Mnemonic next = opcodes[nes_peek(probe->nes, pc)].mnemonic;
    return range && range->kind == BYTES_INSTRUCTION && next != OP_BRK && next != OP_JAM;
}

Trace *trace_run(const TraceOptions *options) {
    Trace *trace = g_new0(Trace, 1);
    Nes *nes = nes_new();
    trace->end_state = (Probe){nes, options->program};
    nes_set_options(nes, (NesOptions){.no_sound = true, .no_picture = true});
    stage_load(nes, options->program, (NesPower){.filled = true});
    if (options->prepare)
        options->prepare(options->data, &trace->end_state);
    stage_call(nes, options->entry);

    GArray *rows = g_array_new(FALSE, FALSE, sizeof(TraceRow));
    size_t limit = options->row_limit ? options->row_limit : DEFAULT_ROW_LIMIT;
    while (rows->len < limit && trace_can_go_on(&trace->end_state)) {
        TraceRow row = trace_step(nes, options->program);
        trace->cycles += row.cycles;
        g_array_append_val(rows, row);
    }
    trace->end = nes_registers(nes).pc == STAGE_IDLE  ? TRACE_RETURNED
                 : trace_can_go_on(&trace->end_state) ? TRACE_TOO_LONG
                                                      : TRACE_RAN_OUT;
    trace->row_count = rows->len;
    trace->rows = (TraceRow *)g_array_free(rows, FALSE);
    return trace;
}

void trace_free(Trace *trace) {
    if (!trace)
        return;
    nes_free(trace->end_state.nes);
    g_free(trace->rows);
    g_free(trace);
}
