#include "engine/check/replay.h"

#include "engine/check/entry.h"

#include <string.h>

typedef uint8_t byte;
#include "engine/cpu/alu.h"

/* The CPU on a flat bus, with two pads. */
typedef struct {
    uint16_t pc;
    uint8_t a, x, y, s, mode;
    AluFlags flags;
    Replay *replay;
    const uint8_t *held; /* NULL where there are no pads */
    uint8_t shift[2];
    bool strobe;
} Core;

#include "engine/cpu/instructions.h"

static uint16_t unmirror(uint16_t address) {
    return address < RAM_MIRRORS_END ? address % RAM_SIZE : address;
}

static uint8_t core_read(Core *core, uint16_t address) {
    core->replay->cycles++;
    if ((address & ~1) != PAD_PORT || !core->held)
        return core->replay->memory[unmirror(address)];
    int pad = address & 1;
    uint8_t bits = core->strobe ? core->held[pad] : core->shift[pad];
    core->shift[pad] = bits << 1 | 1;
    return PAD_OPEN_BUS | bits >> 7;
}

static uint8_t core_fetch(Core *core) {
    return core_read(core, core->pc++);
}

static void core_write(Core *core, uint16_t address, uint8_t value) {
    core->replay->cycles++;
    if (address < RAM_MIRRORS_END)
        core->replay->memory[unmirror(address)] = value;
    if (address != PAD_PORT || !core->held)
        return;
    if (core->strobe || value & 1)
        memcpy(core->shift, core->held, sizeof core->shift);
    core->strobe = value & 1;
}

static void core_dummy_read(Core *core, G_GNUC_UNUSED uint16_t address) {
    core->replay->cycles++;
}

static void core_dummy_write(Core *core, uint16_t address, G_GNUC_UNUSED uint8_t value) {
    core_dummy_read(core, address);
}

static void core_take_branch(Core *core, uint16_t target) {
    core_dummy_read(core, core->pc);
    if ((target ^ core->pc) & 0xFF00)
        core_dummy_read(core, core->pc);
}

static bool core_was_halted(const Core *core) {
    (void)core;
    return false;
}

static bool core_accepts(G_GNUC_UNUSED Core *core, G_GNUC_UNUSED uint16_t address,
                         G_GNUC_UNUSED Access access) {
    return true;
}

static uint8_t core_mode(Core *core) {
    return core->mode;
}

static void core_set_mode(Core *core, uint8_t mode) {
    core->mode = mode;
}

static uint16_t core_vector(G_GNUC_UNUSED Core *core) {
    return VECTOR_IRQ;
}

static void core_jam(G_GNUC_UNUSED Core *core) {
}

static Registers registers_of(Core *core) {
    return (Registers){core->a, core->x, core->y, get_status(core), core->s};
}

static ReplayStep step_once(Core *core) {
    ReplayStep step = {.pc = core->pc, .before = registers_of(core)};
    const Opcode *opcode = step.opcode = &opcodes[core_fetch(core)];
    const uint8_t *memory = core->replay->memory;
    step.pointer = (uint8_t)(memory[core->pc] + (opcode->mode == MODE_INDIRECT_X ? core->x : 0));
    if (opcode->mode == MODE_INDIRECT)
        step.pointer |= memory[(uint16_t)(core->pc + 1)] << 8;
    Operand operand = {0};
    instruction_begin(core, opcode->mnemonic, opcode->mode, opcode->access, &operand);
    step.operand = operand.value;
    switch (opcode->mnemonic) {
#define EXECUTE_CASE(name, ...)                                                                    \
    case OP_##name: execute_##name(core, &operand); break;
        MNEMONIC_TABLE(EXECUTE_CASE)
#undef EXECUTE_CASE
    default: g_assert_not_reached();
    }
    instruction_end(core, opcode->mode, opcode->access, &operand);
    step.address = unmirror(operand.address);
    step.result = operand.value;
    step.after = registers_of(core);
    return step;
}

static void give(Trial *trial, const Subject *subject, const Load *load, int32_t value) {
    Place place = load->variable->place;
    uint8_t flag = place_flag(place);
    if (flag) {
        trial->status = (trial->status & ~flag) | (value ? flag : 0);
    } else if (place <= PLACE_Y) {
        *(place == PLACE_A ? &trial->a : place == PLACE_X ? &trial->x : &trial->y) = value;
    } else if (place == PLACE_MEMORY) {
        uint16_t address = subject_address(subject, load->variable, load->element);
        for (int half = 0; half < load->variable->width; half++)
            trial->memory[address + half] = value >> (8 * half);
    } else if (place != PLACE_NOWHERE) {
        trial->pads[place - PLACE_PAD_1] = value;
    }
}

void trial_give_inputs(Trial *trial, const Subject *subject, const int32_t *terms) {
    for (guint i = 0; i < subject->model->loads->len; i++) {
        const Load *load = &g_array_index(subject->model->loads, Load, i);
        give(trial, subject, load, terms[load->value]);
    }
}

void trial_prepare(Trial *trial, const Subject *subject, const Case *which, const int32_t *terms) {
    const EntryState *entry = &which->entry;
    for (int address = 0; address < ADDRESSES; address++) {
        uint16_t constant = subject->constants[address];
        trial->memory[address] = constant == NOT_CONSTANT ? entry_get(entry, address) : constant;
    }
    trial->a = entry->a;
    trial->x = entry->x;
    trial->y = entry->y;
    trial->status = entry->status | FLAG_U;
    trial->stack_pointer = entry->stack_pointer;
    trial->pads[0] = trial->pads[1] = 0;
    trial->pc = subject->entry;
    trial->return_address = RETURN_ADDRESS;
    trial->cycle_limit = subject->cycle_limit;
    trial_give_inputs(trial, subject, terms);
    memset(&trial->memory[STACK_START + entry->stack_pointer + 1], RETURN_BYTE, 2);
}

Replay *replay_new(const Trial *trial, bool has_pads, uint32_t steps) {
    Replay *replay = g_new(Replay, 1);
    memcpy(replay->memory, trial->memory, sizeof replay->memory);
    replay->cycles = 0;
    replay->steps = g_array_new(false, false, sizeof(ReplayStep));
    Core core = {.pc = trial->pc,
                 .a = trial->a,
                 .x = trial->x,
                 .y = trial->y,
                 .s = trial->stack_pointer,
                 .replay = replay,
                 .held = has_pads ? trial->pads : NULL,
                 .shift = {0xFF, 0xFF}};
    set_status(&core, trial->status);
    replay->entry = registers_of(&core);
    while (replay->steps->len < steps && core.pc >= PROGRAM_ROM_START) {
        ReplayStep step = step_once(&core);
        g_array_append_val(replay->steps, step);
    }
    replay->registers = registers_of(&core);
    replay->pc = core.pc;
    return replay;
}

void replay_free(Replay *replay) {
    g_array_unref(replay->steps);
    g_free(replay);
}

uint8_t registers_get(const Registers *registers, Place place) {
    switch (place) {
    case PLACE_A: return registers->a;
    case PLACE_X: return registers->x;
    case PLACE_Y: return registers->y;
    default: return (registers->status & place_flag(place)) != 0;
    }
}

int32_t replay_value(const Replay *replay, const Subject *subject, const Variable *variable,
                     int element) {
    if (variable->place != PLACE_MEMORY)
        return variable_wrap(variable, registers_get(&replay->registers, variable->place));
    const uint8_t *bytes = &replay->memory[subject_address(subject, variable, element)];
    return variable_wrap(variable, bytes[0] | bytes[1] << 8);
}

static bool is_one_of(const Opcode *opcode, const char *names) {
    return strstr(names, mnemonics[opcode->mnemonic].name);
}

bool opcode_reads(const Opcode *opcode, Place place) {
    AddressMode mode = opcode->mode;
    switch (place) {
    case PLACE_A:
        return mode == MODE_ACCUMULATOR ||
               is_one_of(opcode, "adc and bit cmp eor ora pha sbc sta tax tay");
    case PLACE_X:
        return mode == MODE_ZERO_PAGE_X || mode == MODE_ABSOLUTE_X || mode == MODE_INDIRECT_X ||
               is_one_of(opcode, "cpx dex inx stx txa txs");
    case PLACE_Y:
        return mode == MODE_ZERO_PAGE_Y || mode == MODE_ABSOLUTE_Y || mode == MODE_INDIRECT_Y ||
               is_one_of(opcode, "cpy dey iny sty tya");
    default: return mnemonics[opcode->mnemonic].flags_read & place_flag(place);
    }
}

bool opcode_sets(const Opcode *opcode, Place place) {
    switch (place) {
    case PLACE_A:
        return opcode->mode == MODE_ACCUMULATOR ||
               is_one_of(opcode, "adc and eor lda ora pla sbc txa tya");
    case PLACE_X: return is_one_of(opcode, "dex inx ldx tax tsx");
    case PLACE_Y: return is_one_of(opcode, "dey iny ldy tay");
    default: return mnemonics[opcode->mnemonic].flags_written & place_flag(place);
    }
}

int replay_last_setter(const Replay *replay, int index, Place place) {
    do
        index--;
    while (index >= 0 && !opcode_sets(replay_step(replay, index)->opcode, place));
    return index;
}

static bool has_memory_operand(const Opcode *opcode) {
    return opcode->access != ACCESS_NONE && opcode->mode > MODE_IMMEDIATE;
}

bool step_reads(const ReplayStep *step, uint16_t address) {
    AddressMode mode = step->opcode->mode;

    if ((mode == MODE_INDIRECT_X || mode == MODE_INDIRECT_Y || mode == MODE_INDIRECT) &&
        (address == step->pointer || address == next_in_page(step->pointer)))
        return true;
    return has_memory_operand(step->opcode) && step->opcode->access != ACCESS_WRITE &&
           step->address == address;
}

bool step_writes(const ReplayStep *step, uint16_t address) {
    return has_memory_operand(step->opcode) && step->opcode->access != ACCESS_READ &&
           step->address == address;
}
