/* The exact form of the CPU. */
#include "engine/nes/bus.h"
#include "engine/nes/cpu.h"
#include "engine/nes/misuse.h"

typedef uint8_t byte;
#include "engine/cpu/alu.h"

typedef struct {
    Nes *nes;
    NesStep *step; /* or NULL */
    uint16_t pc;
    uint8_t a, x, y, s;
    AluFlags flags;
    bool took_nmi, halted;
} Core;

#include "engine/cpu/instructions.h"

static void trace(Core *core, NesAccess access) {
    core->step->accesses[core->step->access_count++] = access;
}

/* DMA can stop the CPU only on a read. */
static inline uint8_t read_cycle(Core *core, NesAccessKind kind, uint16_t address) {
    core->halted = core->nes->state.dma.halt;
    if (core->halted)
        dma_run(core->nes, address);
    uint8_t value = bus_read_cycle(core->nes, address);
    if (core->step)
        trace(core, (NesAccess){kind, address, value, value});
    return value;
}

static void write_cycle(Core *core, NesAccessKind kind, uint16_t address, uint8_t value) {
    if (core->step)
        trace(core, (NesAccess){kind, address, value, nes_peek(core->nes, address)});
    bus_write_cycle(core->nes, address, value);
}

static uint8_t core_fetch(Core *core) {
    return read_cycle(core, NES_ACCESS_FETCH, core->pc++);
}

static uint8_t core_read(Core *core, uint16_t address) {
    return read_cycle(core, NES_ACCESS_READ, address);
}

static void core_write(Core *core, uint16_t address, uint8_t value) {
    write_cycle(core, NES_ACCESS_WRITE, address, value);
}

static void core_dummy_read(Core *core, uint16_t address) {
    read_cycle(core, NES_ACCESS_DUMMY_READ, address);
}

static void core_dummy_write(Core *core, uint16_t address, uint8_t value) {
    write_cycle(core, NES_ACCESS_DUMMY_WRITE, address, value);
}

static void decide_interrupt(Nes *nes, bool due) {
    if (nes->state.cpu.interrupt_due != due)
        nes->next_poll = 0;
    nes->state.cpu.interrupt_due = due;
}

/* The first of these cycles does not look for interrupts, and the second forgets none. */
static void core_take_branch(Core *core, uint16_t target) {
    const NesCpuState *cpu = &core->nes->state.cpu;
    bool due = cpu->interrupt_due;
    core_dummy_read(core, core->pc);
    if ((target ^ core->pc) & 0xFF00) {
        core_dummy_read(core, (core->pc & 0xFF00) | (target & 0xFF));
        due |= cpu->interrupt_due;
    }
    decide_interrupt(core->nes, due);
}

static bool core_was_halted(const Core *core) {
    return core->halted;
}

static bool core_accepts(Core *core, uint16_t address, Access access) {
    (void)core, (void)address, (void)access;
    return true;
}

static uint8_t core_mode(Core *core) {
    return core->nes->state.cpu.p;
}

static void core_set_mode(Core *core, uint8_t mode) {
    core->nes->state.cpu.p = mode;
    core->nes->next_poll = 0;
}

static uint16_t core_vector(Core *core) {
    core->took_nmi = core->nes->state.cpu.nmi_pending;
    core->nes->state.cpu.nmi_pending = false;
    core->nes->next_poll = 0;
    return core->took_nmi ? VECTOR_NMI : VECTOR_IRQ;
}

static void core_jam(Core *core) {
    core->nes->state.cpu.jammed = true;
}

static uint8_t run_instruction(Core *core) {
    uint8_t code = core_fetch(core);
    const Opcode *opcode = &opcodes[code];
    Operand operand = {0};
    instruction_begin(core, opcode->mnemonic, opcode->mode, opcode->access, &operand);
    switch (opcode->mnemonic) {
#define EXECUTE(name, ...)                                                                         \
    case OP_##name: execute_##name(core, &operand); break;
        MNEMONIC_TABLE(EXECUTE)
#undef EXECUTE
    case OP_COUNT: break;
    }
    instruction_end(core, opcode->mode, opcode->access, &operand);
    return code;
}

NesStepKind nes_next_step(const Nes *nes) {
    const NesCpuState *cpu = &nes->state.cpu;
    if (cpu->jammed)
        return NES_STEP_JAMMED;
    if (cpu->interrupt_due)
        return cpu->nmi_pending ? NES_STEP_NMI : NES_STEP_IRQ;
    return NES_STEP_INSTRUCTION;
}

void cpu_step(Nes *nes, NesStep *step) {
    NesCpuState *cpu = &nes->state.cpu;
    NesStep own_step;
    if (!step && nes->options.watch)
        step = &own_step;
    if (step)
        step->access_count = 0;

    Core core = {nes, step, cpu->pc, cpu->a, cpu->x, cpu->y, cpu->s};
    alu_unpack(&core.flags, cpu->p);
    uint64_t began = cpu->cycle;
    uint8_t s_before = cpu->s, code = 0;
    nes->instruction_pc = cpu->pc;

    NesStepKind kind = nes_next_step(nes);
    if (kind == NES_STEP_INSTRUCTION) {
        code = run_instruction(&core);
    } else if (kind == NES_STEP_JAMMED) {
        core_dummy_read(&core, 0xFFFF);
    } else {
        take_interrupt(&core);
        kind = core.took_nmi ? NES_STEP_NMI : NES_STEP_IRQ;
    }
    /* A handler's first instruction always runs. */
    if (opcodes[code].mnemonic == OP_BRK)
        decide_interrupt(nes, false);

    cpu->pc = core.pc, cpu->a = core.a, cpu->x = core.x, cpu->y = core.y, cpu->s = core.s;
    cpu->p = get_status(&core);
    if (!step)
        return;
    step->kind = kind;
    step->pc = nes->instruction_pc;
    step->opcode = code;
    step->cycles = (int)(cpu->cycle - began);
    if (nes->options.watch)
        misuse_step(nes, step, s_before);
}

/* Reset is an interrupt whose three pushes are turned into reads. */
void cpu_reset(Nes *nes) {
    NesCpuState *cpu = &nes->state.cpu;
    Core core = {nes};
    cpu->p |= FLAG_I | FLAG_U;
    for (int cycle = 0; cycle < CPU_RESET_CYCLES - 2; cycle++)
        core_dummy_read(&core, STACK_PAGE + cpu->s);
    cpu->s -= 3;
    read_pointer(&core, VECTOR_RESET, &cpu->pc);
    cpu->jammed = cpu->nmi_pending = cpu->interrupt_due = false;
    nes->next_poll = 0;
}
