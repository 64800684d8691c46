#include "app/core/live_edit.h"

#include "engine/cpu/opcodes.h"

#include <string.h>

enum { STACK_PAGE = 0x100, RAM_SIZE = 0x800 };

/* The ranges that an edit left alone: so many at the start of both programs, and at the end. */
typedef struct {
    const Program *running, *edited;
    size_t before, after;
} Edit;

static bool alike(const ProgramRange *one, const ProgramRange *other) {
    return one->kind == other->kind && one->size == other->size &&
           g_str_equal(one->segment->name, other->segment->name) &&
           (one->kind != BYTES_INSTRUCTION || !one->bytes || !other->bytes ||
            one->bytes[0] == other->bytes[0]);
}

static Edit edit_between(const Program *running, const Program *edited) {
    Edit edit = {running, edited};
    size_t shared = MIN(running->range_count, edited->range_count);
    while (edit.before < shared &&
           alike(&running->ranges[edit.before], &edited->ranges[edit.before]))
        edit.before++;
    while (edit.before + edit.after < shared &&
           alike(&running->ranges[running->range_count - 1 - edit.after],
                 &edited->ranges[edited->range_count - 1 - edit.after]))
        edit.after++;
    return edit;
}

/* Where a byte of the running program now is, or -1 if the edit took it away. */
static int moved(const Edit *edit, uint16_t address) {
    const ProgramRange *range = program_range_at(edit->running, address);
    if (!range)
        return -1;
    size_t index = range - edit->running->ranges, left = edit->running->range_count - index;
    if (index >= edit->before && left > edit->after)
        return -1;
    size_t new_index = index < edit->before ? index : edit->edited->range_count - left;
    return (int)(edit->edited->ranges[new_index].address + address - range->address);
}

static bool is_variable(const ProgramSymbol *symbol) {
    return symbol->is_label && symbol->segment && symbol->segment->on_cpu_bus &&
           symbol->value < PROGRAM_ROM_START;
}

static const ProgramSymbol *next_variable(const Program *program, size_t *cursor) {
    while (*cursor < program->symbol_count)
        if (is_variable(&program->symbols[(*cursor)++]))
            return &program->symbols[*cursor - 1];
    return NULL;
}

static bool same_variables(const Program *running, const Program *edited) {
    for (size_t i = 0, j = 0;;) {
        const ProgramSymbol *one = next_variable(running, &i), *other = next_variable(edited, &j);
        if (!one || !other)
            return one == other;
        if (one->value != other->value || one->size != other->size ||
            !g_str_equal(one->name, other->name))
            return false;
    }
}

static uint16_t word_at(const uint8_t *ram, int address) {
    return ram[address] | ram[address + 1] << 8;
}

static void set_word(uint8_t *ram, int address, int value) {
    ram[address] = value & 0xFF;
    ram[address + 1] = value >> 8;
}

/* JSR pushes the address of its own last byte. */
static bool is_return_address(const Program *program, uint16_t value) {
    const ProgramRange *range = program_range_at(program, value);
    return range && range->kind == BYTES_INSTRUCTION && range->bytes &&
           opcodes[range->bytes[0]].mnemonic == OP_JSR && range->address + 2 == value;
}

static bool move_return_addresses(const Edit *edit, uint8_t *ram, uint8_t stack_pointer) {
    for (int at = STACK_PAGE + stack_pointer + 1; at < 2 * STACK_PAGE - 1; at++) {
        if (!is_return_address(edit->running, word_at(ram, at)))
            continue;
        int target = moved(edit, word_at(ram, at));
        if (target < 0)
            return false;
        set_word(ram, at++, target);
    }
    return true;
}

static void move_pointers(const Edit *edit, uint8_t *ram) {
    for (size_t i = 0; i < edit->running->range_count; i++) {
        const ProgramRange *variable = &edit->running->ranges[i];
        if (variable->size != 2 || !variable->segment->on_cpu_bus ||
            variable->address + 1 >= RAM_SIZE)
            continue;
        uint16_t value = word_at(ram, (int)variable->address);
        const ProgramRange *data = program_range_at(edit->running, value);
        if (value >= PROGRAM_ROM_START && data && data->kind == BYTES_DATA &&
            moved(edit, value) >= 0)
            set_word(ram, (int)variable->address, moved(edit, value));
    }
}

bool live_edit(Nes *nes, const Program *running, const Program *edited) {
    /* With banks, an address does not say which bytes it means. */
    if (nes_cartridge(nes)->prg_size > PROGRAM_ROM_SIZE || !same_variables(running, edited))
        return false;

    Edit edit = edit_between(running, edited);
    NesRegisters registers = nes_registers(nes);
    uint8_t ram[RAM_SIZE];
    memcpy(ram, nes_ram(nes), RAM_SIZE);
    int pc = moved(&edit, registers.pc);
    if (pc < 0 || !move_return_addresses(&edit, ram, registers.s) ||
        !nes_swap_cartridge(nes, g_bytes_get_data(edited->output, NULL),
                            g_bytes_get_size(edited->output)))
        return false;

    move_pointers(&edit, ram);
    for (int address = 0; address < RAM_SIZE; address++)
        if (ram[address] != nes_ram(nes)[address])
            nes_poke(nes, address, ram[address]);
    registers.pc = pc;
    nes_set_registers(nes, registers);
    return true;
}
