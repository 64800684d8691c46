/* The fast form of the CPU. It calls nothing, so its registers stay in the host's. A bus access is
 * a look in a page table, and a dummy access only a count. */
#include "engine/nes/cpu.h"

typedef uint8_t byte;
#include "engine/cpu/alu.h"

enum { LONGEST_INSTRUCTION = 7 };

typedef struct {
    Nes *nes;
    bool watching;
    const uint8_t *code; /* the host's address for `pc` */
    int cycles_left;     /* an instruction may start while this is above 0 */
    uint16_t pc;
    uint8_t a, x, y, s;
    AluFlags flags;
    int loop_pc; /* where the last backward jump went, or -1 after a write */
} Core;

/* The registers at the last backward jump. */
typedef struct {
    uint64_t registers;
    int cycles_left;
} Loop;

#include "engine/cpu/instructions.h"

/* Spares the zero page and the stack the page table, at no cost to other addresses. */
#define SURELY_RAM(address)                                                                        \
    (__builtin_constant_p((address) < NES_RAM_SIZE) && (address) < NES_RAM_SIZE)

CORE_FUNCTION uint8_t core_fetch(Core *core) {
    core->cycles_left--;
    core->pc++;
    return *core->code++;
}

CORE_FUNCTION uint8_t core_read(Core *core, uint16_t address) {
    core->cycles_left--;
    if (SURELY_RAM(address))
        return core->nes->state.ram[address];
    const uint8_t *page = core->nes->read_pages[address >> CPU_PAGE_BITS];
    return page ? page[address % CPU_PAGE_SIZE] : core->nes->steady_status;
}

CORE_FUNCTION void core_write(Core *core, uint16_t address, uint8_t value) {
    core->cycles_left--;
    core->loop_pc = -1;
    if (SURELY_RAM(address))
        core->nes->state.ram[address] = value;
    else
        core->nes->write_pages[address >> CPU_PAGE_BITS][address % CPU_PAGE_SIZE] = value;
}

CORE_FUNCTION void core_dummy_read(Core *core, uint16_t address) {
    (void)address;
    core->cycles_left--;
}

CORE_FUNCTION void core_dummy_write(Core *core, uint16_t address, uint8_t value) {
    (void)address, (void)value;
    core->cycles_left--;
}

CORE_FUNCTION void core_take_branch(Core *core, uint16_t target) {
    core->cycles_left -= (target ^ core->pc) > 0xFF ? 2 : 1;
}

CORE_FUNCTION bool core_was_halted(const Core *core) {
    (void)core;
    return false;
}

CORE_FUNCTION bool core_accepts(Core *core, uint16_t address, Access access) {
    const Nes *nes = core->nes;
    if (core->watching && address < PPUCTRL && nes->state.watch.unset[address % NES_RAM_SIZE])
        return false;
    if (SURELY_RAM(address))
        return true;
    if (access == ACCESS_WRITE || access == ACCESS_MODIFY)
        return __builtin_expect(nes->write_pages[address >> CPU_PAGE_BITS] != NULL, true);
    return __builtin_expect(nes->read_pages[address >> CPU_PAGE_BITS] != NULL, true) ||
           (address == PPUSTATUS && nes->steady_until > nes->state.cpu.cycle);
}

CORE_FUNCTION uint8_t core_mode(Core *core) {
    return core->nes->state.cpu.p;
}

CORE_FUNCTION void core_set_mode(Core *core, uint8_t mode) {
    core->nes->state.cpu.p = mode;
}

/* BRK and JAM are left to the exact form. */
CORE_FUNCTION uint16_t core_vector(Core *core) {
    (void)core;
    __builtin_unreachable();
}

CORE_FUNCTION void core_jam(Core *core) {
    (void)core;
    __builtin_unreachable();
}

/* Whether the watch would have nothing to note about the two stack bytes from `lowest` up. */
CORE_FUNCTION bool stack_is_dull(const Core *core, int lowest) {
    const NesWatchState *watch = &core->nes->state.watch;
    return lowest > 1 && lowest < 0xFF && !watch->unset[STACK_PAGE + lowest] &&
           !watch->unset[STACK_PAGE + lowest + 1] &&
           (watch->nmi_depth == 0 || lowest < watch->nmi_s[watch->nmi_depth - 1]);
}

/* RTS reads the byte before its destination, which could be a register. */
CORE_FUNCTION bool returns_to_memory(const Core *core) {
    uint8_t high = core->nes->state.ram[STACK_PAGE + (uint8_t)(core->s + 2)];
    return core->nes->read_pages[high >> (CPU_PAGE_BITS - 8)];
}

CORE_FUNCTION bool can_hurry(const Core *core, Mnemonic mnemonic) {
    switch (mnemonic) {
    case OP_BRK:
    case OP_RTI: return false;
    case OP_CLI: return !core->nes->state.cpu.irq;
    case OP_PLP: return !core->watching && !core->nes->state.cpu.irq;
    case OP_TXS: return !core->watching;
    case OP_PHA:
    case OP_PHP:
    case OP_JSR: return !core->watching || stack_is_dull(core, core->s - 1);
    case OP_PLA: return !core->watching || stack_is_dull(core, core->s + 1);
    case OP_RTS:
        return returns_to_memory(core) && (!core->watching || stack_is_dull(core, core->s + 1));
    default: return true;
    }
}

/* A loop that comes round to the same registers without a write will go on so until an event. */
CORE_FUNCTION void skip_idle_turns(Core *core, Loop *loop) {
    uint64_t registers = core->a | core->x << 8 | core->y << 16;
    if (core->loop_pc == core->pc && (loop->registers & 0xFFFFFF) == registers) {
        registers |= (uint64_t)core->s << 24 | (uint64_t)get_status(core) << 32;
        if (loop->registers == registers && core->cycles_left > 0)
            core->cycles_left %= loop->cycles_left - core->cycles_left;
    }
    core->loop_pc = core->pc;
    *loop = (Loop){registers, core->cycles_left};
}

#define HURRY(code, name, mode, cycles, official)                                                  \
    case code:                                                                                     \
        if (!(official) || !can_hurry(core, OP_##name) ||                                          \
            !instruction_begin(core, OP_##name, MODE_##mode, (Access)ACCESS_OF_##name, &operand))  \
            break;                                                                                 \
        execute_##name(core, &operand);                                                            \
        instruction_end(core, MODE_##mode, (Access)ACCESS_OF_##name, &operand);                    \
        if ((MODE_##mode == MODE_RELATIVE || OP_##name == OP_JMP) && core->pc <= pc)               \
            skip_idle_turns(core, &loop);                                                          \
        continue;

CORE_FUNCTION void run(Core *core) {
    Loop loop = {0};
    while (core->cycles_left > 0) {
        uint16_t pc = core->pc;
        int cycles_left = core->cycles_left;
        const uint8_t *page = core->nes->read_pages[pc >> CPU_PAGE_BITS];
        if (!page || pc % CPU_PAGE_SIZE > CPU_PAGE_SIZE - 3)
            return;
        core->code = page + pc % CPU_PAGE_SIZE;
        Operand operand = {0};
        switch (core_fetch(core)) {
            OPCODE_TABLE(HURRY) // NOLINT(bugprone-branch-clone,misc-redundant-expression): one case
                                // an opcode, by design
        }
        core->pc = pc;
        core->cycles_left = cycles_left;
        return;
    }
}

CORE_FUNCTION void hurry(Nes *nes, bool watching, int cycles) {
    NesCpuState *cpu = &nes->state.cpu;
    Core core = {nes,    watching, NULL,   cycles, cpu->pc,
                 cpu->a, cpu->x,   cpu->y, cpu->s, .loop_pc = -1};
    alu_unpack(&core.flags, cpu->p);
    run(&core);
    if (core.cycles_left == cycles)
        return;
    cpu->cycle += cycles - core.cycles_left;
    cpu->pc = core.pc, cpu->a = core.a, cpu->x = core.x, cpu->y = core.y, cpu->s = core.s;
    cpu->p = get_status(&core);
    /* This shows only after a jump to an unmapped address, whose high byte was read last. */
    cpu->bus = core.pc >> 8;
}

void cpu_hurry(Nes *nes) {
    const NesCpuState *cpu = &nes->state.cpu;
    if (cpu->interrupt_due || cpu->jammed || nes->state.dma.halt)
        return;
    uint64_t stop = nes->next_poll;
    if (nes->steady_until > cpu->cycle)
        stop = LESSER(stop, nes->steady_until);
    if (stop <= cpu->cycle + LONGEST_INSTRUCTION)
        return;
    int cycles = (int)(stop - cpu->cycle - LONGEST_INSTRUCTION);
    if (nes->options.watch)
        hurry(nes, true, cycles);
    else
        hurry(nes, false, cycles);
}
