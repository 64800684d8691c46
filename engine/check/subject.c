#include "engine/check/subject.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

/* Gives one set of constants in place of the exercise's file of them. */
typedef struct {
    Reader inner;
    const char *name;
    const GString *text;
} ConstantsReader;

static GBytes *read_with_constants(void *data, const char *path, char **found, GError **error) {
    const ConstantsReader *reader = data;
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *name = g_path_get_basename(slashed);
    if (g_ascii_strcasecmp(name, reader->name) == 0) {
        if (found)
            *found = g_strdup(path);
        return g_bytes_new(reader->text->str, reader->text->len);
    }
    if (reader->inner.read)
        return reader->inner.read(reader->inner.data, path, found, error);
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, g_strerror(ENOENT));
    return NULL;
}

Program *subject_assemble(const CheckRequest *request, const Model *model, AsmSource source,
                          Diagnostics *diagnostics) {
    ConstantsReader constants = {request->reader, request->contract->constants_file,
                                 model->include};
    return asm_build(
        &(AsmOptions){
            .sources = (AsmSource[]){source, {0}},
            .reader = constants.name ? (Reader){read_with_constants, &constants} : request->reader,
            .include_dirs = request->include_dirs,
            .binary_include_dirs = request->include_dirs,
            .cancel = request->cancel,
        },
        diagnostics);
}

int program_code_size(const Program *program) {
    int size = 0;
    for (const ProgramSegment *segment = program->segments;
         segment < program->segments + program->segment_count; segment++)
        if (segment->on_cpu_bus && segment->address >= PROGRAM_ROM_START &&
            !g_str_equal(segment->name, "VECTORS"))
            size += (int)segment->size;
    return size;
}

Span subject_span(const Subject *subject, uint16_t address) {
    const ProgramRange *range = program_range_at(subject->program, address);
    if (!range)
        return (Span){0};
    /* A macro's body is the place to mend, unless it is in a file that the student was given. */
    return g_strcmp0(range->span.file, range->call_site.file) == 0 ? range->span : range->call_site;
}

const Variable *subject_variable_at(const Subject *subject, uint16_t address) {
    const Contract *contract = subject->contract;
    for (int i = 0; i < contract->variable_count; i++) {
        const Variable *variable = &contract->variables[i];
        if (variable->place == PLACE_MEMORY && address >= subject->addresses[i] &&
            address < subject->addresses[i] + variable_size(variable))
            return variable;
    }
    return NULL;
}

/* A symbol that the student may have meant: the same name in a scope, or in other letter case. */
static const ProgramSymbol *near_miss(const Program *program, const char *name) {
    for (size_t i = 0; i < program->symbol_count; i++) {
        const char *own = program->symbols[i].name, *colon = strrchr(own, ':');
        if (g_ascii_strcasecmp(colon ? colon + 1 : own, name) == 0)
            return &program->symbols[i];
    }
    return NULL;
}

static const ProgramSymbol *find_symbol(const Program *program, const char *name, int size,
                                        const char *path, Diagnostics *diagnostics) {
    const ProgramSymbol *symbol = program_symbol(program, name);
    if (symbol)
        return symbol;
    const ProgramSymbol *near = near_miss(program, name);
    Diagnostic *missing = diagnostics_add(
        diagnostics, SEVERITY_ERROR, "missing-symbol", near ? near->span : (Span){path, 1, 1},
        size ? _("the exercise needs a variable named `%s`, and this file has none")
             : _("the exercise needs a routine named `%s`, and this file has none"),
        name);
    if (near && strchr(near->name, ':'))
        missing->fix =
            g_strdup_printf(_("move `%s` out of its scope, to the top level"), near->name);
    else if (near)
        missing->fix = g_strdup_printf(_("letter case matters: rename `%s`"), near->name);
    else if (size)
        missing->fix =
            g_strdup_printf(_("declare it in ZEROPAGE or BSS: `%s: .res %d`"), name, size);
    else
        missing->fix = g_strdup_printf(_("start the routine with `.proc %s` or `%s:`"), name, name);
    return NULL;
}

/* The bytes that the contract uses from a symbol on, or 0 for one that it does not name. */
static int symbol_extent(const Contract *contract, const char *name) {
    int extent = 0;
    for (int i = 0; i < contract->variable_count; i++)
        if (g_strcmp0(contract->variables[i].symbol, name) == 0)
            extent =
                MAX(extent, contract->variables[i].offset + variable_size(&contract->variables[i]));
    return extent;
}

static void check_overlap(const Subject *subject, const Variable *variable,
                          Diagnostics *diagnostics) {
    int start = subject_address(subject, variable, 0);
    for (const Variable *other = subject->contract->variables; other < variable; other++) {
        int other_start = subject_address(subject, other, 0);
        if (other->place != PLACE_MEMORY || g_strcmp0(other->symbol, variable->symbol) == 0 ||
            start >= other_start + variable_size(other) ||
            other_start >= start + variable_size(variable))
            continue;
        const Variable *first =
            !other->symbol || (variable->symbol && start < other_start) ? variable : other;
        const ProgramSymbol *symbol = program_symbol(subject->program, first->symbol);
        diagnostics_add(diagnostics, SEVERITY_ERROR, "variables-overlap", symbol->span,
                        _("`%s` and `%s` share the address $%04X"), other->name, variable->name,
                        MAX(start, other_start))
            ->fix = g_strdup_printf(_("give `%s` room of its own: `%s: .res %d`"), first->symbol,
                                    first->symbol, symbol_extent(subject->contract, first->symbol));
        return;
    }
}

static void bind_variable(Subject *subject, const Variable *variable, const char *path,
                          Diagnostics *diagnostics) {
    uint16_t *address = &subject->addresses[variable - subject->contract->variables];
    *address = variable->offset;
    if (!variable->symbol)
        return;
    for (const Variable *other = subject->contract->variables; other < variable; other++)
        if (g_strcmp0(other->symbol, variable->symbol) == 0) {
            *address += subject_address(subject, other, 0) - other->offset;
            return;
        }
    int extent = symbol_extent(subject->contract, variable->symbol);
    const ProgramSymbol *symbol =
        find_symbol(subject->program, variable->symbol, extent, path, diagnostics);
    if (!symbol)
        return;
    *address += symbol->value % RAM_SIZE;
    if (symbol->value < 0 || symbol->value >= RAM_MIRRORS_END ||
        symbol->value % RAM_SIZE + extent > RAM_SIZE ||
        (symbol->segment && !symbol->segment->on_cpu_bus))
        diagnostics_add(diagnostics, SEVERITY_ERROR, "variable-not-in-ram", symbol->span,
                        _("`%s` is at $%04X, which is not in RAM"), symbol->name, symbol->value)
            ->fix = g_strdup(_("declare it after `.segment \"ZEROPAGE\"` or `.segment \"BSS\"`"));
}

static bool bind(Subject *subject, const char *path, Diagnostics *diagnostics) {
    const Contract *contract = subject->contract;
    guint before = diagnostics->len;
    const ProgramSymbol *entry =
        find_symbol(subject->program, contract->entry, 0, path, diagnostics);
    if (entry && (entry->value < PROGRAM_ROM_START || entry->value >= ADDRESSES))
        diagnostics_add(diagnostics, SEVERITY_ERROR, "entry-not-in-rom", entry->span,
                        _("`%s` is at $%04X, which is not in ROM"), entry->name, entry->value)
            ->fix = g_strdup(_("put `.segment \"CODE\"` above the routine"));
    subject->entry = entry ? entry->value : 0;
    for (int i = 0; i < contract->variable_count; i++)
        bind_variable(subject, &contract->variables[i], path, diagnostics);
    for (int i = 0; i < contract->variable_count && diagnostics->len == before; i++)
        if (contract->variables[i].place == PLACE_MEMORY)
            check_overlap(subject, &contract->variables[i], diagnostics);
    return diagnostics->len == before;
}

static void map_constants(Subject *subject) {
    for (int address = 0; address < ADDRESSES; address++)
        subject->constants[address] = NOT_CONSTANT;
    const GArray *tables = subject->model->table_memory;
    for (guint i = 0; i < tables->len; i++)
        if (g_array_index(tables, int32_t, i) >= 0)
            subject->constants[TABLES_START + i] = g_array_index(tables, int32_t, i);
    const Program *program = subject->program;
    for (size_t i = 0; i < program->segment_count; i++) {
        const ProgramSegment *segment = &program->segments[i];
        if (!segment->on_cpu_bus || segment->load_address < PROGRAM_ROM_START)
            continue;
        uint32_t end = MIN(segment->load_address + segment->size, ADDRESSES);
        for (uint32_t address = segment->load_address; address < end; address++)
            subject->constants[address] = program->rom[address - PROGRAM_ROM_START];
    }
}

static void allow_writes(Subject *subject, uint32_t start, uint32_t size) {
    for (uint32_t address = start; address < start + size && address < RAM_MIRRORS_END; address++)
        subject->writable[address % RAM_SIZE] = true;
}

/* `temp = $10` declares a variable as surely as `.res` does, but says nothing of its size. So the
 * answer owns what its instructions can reach through such a name. */
static void allow_named_address(Subject *subject, const ProgramRange *range) {
    const ProgramSymbol *symbol = range->operand_symbol;
    if (symbol ? symbol_extent(subject->contract, symbol->name) : !range->operand_is_define)
        return;
    const Opcode *opcode = &opcodes[range->bytes[0]];
    Instruction instruction = instruction_decode(range->bytes, range->address);
    bool equated = !symbol || !symbol->segment;
    if (opcode->mode == MODE_IMMEDIATE && symbol && equated && symbol->value >= STACK_START)
        allow_writes(subject, symbol->value, 0x100);
    if (opcode->access < ACCESS_WRITE || opcode->mode == MODE_ACCUMULATOR)
        return;
    if (opcode->mode == MODE_ZERO_PAGE || opcode->mode == MODE_ABSOLUTE) {
        if (equated || instruction.operand == symbol->value)
            allow_writes(subject, instruction.operand, 1);
    } else if (equated && opcode->mode != MODE_INDIRECT_X && opcode->mode != MODE_INDIRECT_Y) {
        allow_writes(subject, instruction.operand, 0x100);
    }
}

static void map_writes(Subject *subject) {
    const Contract *contract = subject->contract;
    const Program *program = subject->program;
    for (const ProgramRange *range = program->ranges;
         range < program->ranges + program->range_count; range++) {
        if (range->segment->on_cpu_bus)
            allow_writes(subject, range->address, range->size);
        if (range->kind == BYTES_INSTRUCTION && range->bytes)
            allow_named_address(subject, range);
    }
    bool given[RAM_SIZE] = {0}, may_change[RAM_SIZE] = {0};
    for (int i = 0; i < contract->variable_count; i++) {
        const Variable *variable = &contract->variables[i];
        for (int at = 0; variable->place == PLACE_MEMORY && at < variable_size(variable); at++) {
            int address = subject->addresses[i] + at;
            subject->writable[address] = true;
            given[address] |= variable->is_input;
            may_change[address] |= variable->is_output || contract->changes >> i & 1;
        }
    }
    for (int address = 0; address < RAM_SIZE; address++)
        if (given[address] && !may_change[address])
            g_array_append_vals(subject->kept, &(uint16_t){address}, 1);
}

Subject *subject_new(const Contract *contract, const Model *model, Program *program,
                     const char *path, Diagnostics *diagnostics) {
    g_autoptr(Subject) subject = g_new0(Subject, 1);
    subject->contract = contract;
    subject->model = model;
    subject->cycle_limit = contract->cycle_limit;
    subject->program = program_ref(program);
    subject->code_addresses = g_array_new(false, false, sizeof(uint16_t));
    subject->kept = g_array_new(false, false, sizeof(uint16_t));
    if (!bind(subject, path, diagnostics))
        return NULL;
    map_constants(subject);
    map_writes(subject);
    subject_decode(subject);
    return g_steal_pointer(&subject);
}

void subject_free(Subject *subject) {
    if (!subject)
        return;
    program_unref(subject->program);
    g_array_unref(subject->code_addresses);
    g_array_unref(subject->kept);
    g_free(subject);
}

static bool has_message_at(const Diagnostics *diagnostics, Span span) {
    for (guint i = 0; i < diagnostics->len; i++) {
        const Span *other = &((const Diagnostic *)diagnostics->pdata[i])->span;
        if (other->line == span.line && g_strcmp0(other->file, span.file) == 0)
            return true;
    }
    return false;
}

void subject_warn_of_bare_addresses(const Subject *subject, const uint8_t *seen,
                                    Diagnostics *diagnostics) {
    for (guint i = 0; i < subject->code_addresses->len; i++) {
        uint16_t address = g_array_index(subject->code_addresses, uint16_t, i);
        const Instruction *instruction = &subject->code[address];
        const Variable *variable = subject_variable_at(subject, instruction->operand);
        if (!seen[address] || !variable || !variable->symbol ||
            (instruction->mode != MODE_ZERO_PAGE && instruction->mode != MODE_ABSOLUTE))
            continue;
        const ProgramRange *range = program_range_at(subject->program, address);
        const ProgramSegment *home = program_symbol(subject->program, variable->symbol)->segment;
        const ProgramSymbol *named = range->operand_symbol;
        if (range->kind != BYTES_INSTRUCTION || !home || g_str_equal(home->name, "OAM") ||
            (named && (named->segment || named->value != instruction->operand)) ||
            has_message_at(diagnostics, range->span))
            continue;
        diagnostics_add(
            diagnostics, SEVERITY_WARNING, "bare-address", range->span,
            _("this reaches `%s` only while that lies at $%04X, and in a game it will not"),
            variable->symbol, subject_address(subject, variable, 0) - variable->offset)
            ->fix = g_strdup_printf(_("write the address from the name `%s`"), variable->symbol);
    }
}
