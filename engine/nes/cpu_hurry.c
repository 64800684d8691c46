/* The fast form of the CPU, whose registers stay in the host's. A bus access is a look in a page
 * table, and a dummy access only a count. */
#include "engine/nes/bus.h"
#include "engine/nes/cpu.h"

typedef uint8_t byte;
#include "engine/cpu/alu.h"

enum { LONGEST_INSTRUCTION = 7 };

typedef struct {
    Nes *nes;
    bool watching;
    bool ends_on_access; /* the instruction's one access that could be to a register is its last
                            cycle */
    const uint8_t *code; /* the host's address for `pc` */
    int cycles_left;     /* an instruction may start while this is above 0 */
    uint64_t horizon;    /* the cycle at which that is 0 */
    uint16_t pc;
    uint8_t a, x, y, s;
    AluFlags flags;
    int loop_pc;  /* where the last backward jump went, or -1 after a write */
    int open_bus; /* the last byte read by a branch to an unmapped address, or -1 */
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

/* The cycle before which an instruction may start, and end with nothing having happened. */
static inline uint64_t find_horizon(const Nes *nes) {
    const NesCpuState *cpu = &nes->state.cpu;
    uint64_t stop = nes->next_poll;
    if (nes->steady_until > cpu->cycle)
        stop = LESSER(stop, nes->steady_until);
    if (cpu->interrupt_due || nes->state.dma.halt || stop < cpu->cycle + LONGEST_INSTRUCTION)
        return cpu->cycle;
    return stop - LONGEST_INSTRUCTION;
}

/* Makes the cycle that has just been counted on the real bus. */
CORE_FUNCTION uint8_t access_register(Core *core, uint16_t address, bool write, uint8_t value) {
    Nes *nes = core->nes;
    nes->state.cpu.cycle = core->horizon - core->cycles_left - 1;
    nes->state.cpu.bus = address >> 8;
    if (write)
        bus_write_cycle(nes, address, value);
    else
        value = bus_read_cycle(nes, address);
    core->horizon = find_horizon(nes);
    core->cycles_left = (int)(core->horizon - nes->state.cpu.cycle);
    core->loop_pc = -1;
    return value;
}

CORE_FUNCTION bool is_steady(const Nes *nes, uint16_t address) {
    return address == PPUSTATUS && nes->steady_until > nes->state.cpu.cycle;
}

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
    if (__builtin_expect(page != NULL, true))
        return page[address % CPU_PAGE_SIZE];
    return !core->ends_on_access || is_steady(core->nes, address)
               ? core->nes->steady_status
               : access_register(core, address, false, 0);
}

CORE_FUNCTION void core_write(Core *core, uint16_t address, uint8_t value) {
    core->cycles_left--;
    core->loop_pc = -1;
    uint8_t *page = SURELY_RAM(address) ? core->nes->state.ram
                                        : core->nes->write_pages[address >> CPU_PAGE_BITS];
    if (!core->ends_on_access || __builtin_expect(page != NULL, true))
        page[address % CPU_PAGE_SIZE] = value;
    else
        access_register(core, address, true, value);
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
    core->cycles_left--;
    if ((target ^ core->pc) <= 0xFF)
        return;
    core->cycles_left--;
    if (!core->nes->read_pages[target >> CPU_PAGE_BITS])
        core->open_bus = core->code[(target & 0xFF) - (core->pc & 0xFF)];
}

CORE_FUNCTION bool core_was_halted(const Core *core) {
    (void)core;
    return false;
}

CORE_FUNCTION bool core_accepts(Core *core, uint16_t address, Access access) {
    const Nes *nes = core->nes;
    if (core->watching && address < PPUCTRL && nes->state.watch.unset[address % NES_RAM_SIZE])
        return false;
    if (SURELY_RAM(address) || core->ends_on_access)
        return true;
    if (access == ACCESS_WRITE || access == ACCESS_MODIFY)
        return __builtin_expect(nes->write_pages[address >> CPU_PAGE_BITS] != NULL, true);
    return __builtin_expect(nes->read_pages[address >> CPU_PAGE_BITS] != NULL, true) ||
           is_steady(nes, address);
}

CORE_FUNCTION uint8_t core_mode(Core *core) {
    return core->nes->state.cpu.p;
}

CORE_FUNCTION void core_set_mode(Core *core, uint8_t mode) {
    core->nes->state.cpu.p = mode;
}

/* An NMI comes only with an event. */
CORE_FUNCTION uint16_t core_vector(Core *core) {
    (void)core;
    return VECTOR_IRQ;
}

/* Unofficial opcodes are left to the exact form. */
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

/* A return that pulls this many bytes leads to a dummy read, which could be of a register. */
CORE_FUNCTION bool returns_to_memory(const Core *core, int pulled) {
    uint8_t high = core->nes->state.ram[STACK_PAGE + (uint8_t)(core->s + pulled)];
    return core->nes->read_pages[high >> (CPU_PAGE_BITS - 8)];
}

CORE_FUNCTION bool can_hurry(const Core *core, Mnemonic mnemonic) {
    switch (mnemonic) {
    case OP_BRK: return false;
    case OP_RTI:
        return !core->watching && core->cycles_left > LONGEST_INSTRUCTION &&
               returns_to_memory(core, 3);
    case OP_CLI: return !core->nes->state.cpu.irq;
    case OP_PLP: return !core->watching && !core->nes->state.cpu.irq;
    case OP_TXS: return !core->watching;
    case OP_PHA:
    case OP_PHP:
    case OP_JSR: return !core->watching || stack_is_dull(core, core->s - 1);
    case OP_PLA: return !core->watching || stack_is_dull(core, core->s + 1);
    case OP_RTS:
        return returns_to_memory(core, 2) && (!core->watching || stack_is_dull(core, core->s + 1));
    default: return true;
    }
}

/* An IRQ that its handler has not cleared is taken again as soon as RTI allows. */
CORE_FUNCTION void retake_irq(Core *core) {
    if (core->nes->state.cpu.irq && !(core_mode(core) & FLAG_I))
        take_interrupt(core);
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

/* The watch wants to know which instruction touches a register. */
CORE_FUNCTION bool ends_on_access(const Core *core, AddressMode mode, Access access) {
    return !core->watching && mode == MODE_ABSOLUTE &&
           (access == ACCESS_READ || access == ACCESS_WRITE);
}

#define HURRY(code, name, mode, cycles, official)                                                  \
    case code:                                                                                     \
        core->ends_on_access = ends_on_access(core, MODE_##mode, (Access)ACCESS_OF_##name);        \
        if (!(official) || !can_hurry(core, OP_##name) ||                                          \
            !instruction_begin(core, OP_##name, MODE_##mode, (Access)ACCESS_OF_##name, &operand))  \
            break;                                                                                 \
        execute_##name(core, &operand);                                                            \
        instruction_end(core, MODE_##mode, (Access)ACCESS_OF_##name, &operand);                    \
        if ((MODE_##mode == MODE_RELATIVE || OP_##name == OP_JMP) && core->pc <= pc)               \
            skip_idle_turns(core, &loop);                                                          \
        if (OP_##name == OP_RTI)                                                                   \
            retake_irq(core);                                                                      \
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

CORE_FUNCTION void hurry(Nes *nes, bool watching, uint64_t horizon) {
    NesCpuState *cpu = &nes->state.cpu;
    uint64_t began = cpu->cycle;
    Core core = {nes,           watching,      .cycles_left = (int)(horizon - began),
                 horizon,       cpu->pc,       cpu->a,
                 cpu->x,        cpu->y,        cpu->s,
                 .loop_pc = -1, .open_bus = -1};
    alu_unpack(&core.flags, cpu->p);
    run(&core);
    cpu->cycle = core.horizon - core.cycles_left;
    if (cpu->cycle == began)
        return;
    cpu->pc = core.pc, cpu->a = core.a, cpu->x = core.x, cpu->y = core.y, cpu->s = core.s;
    cpu->p = get_status(&core);
    /* This shows only at an unmapped address, whose high byte a jump there has read last. */
    cpu->bus = core.open_bus < 0 ? core.pc >> 8 : core.open_bus;
}

void cpu_hurry(Nes *nes) {
    uint64_t horizon = find_horizon(nes);
    if (horizon == nes->state.cpu.cycle || nes->state.cpu.jammed)
        return;
    if (nes->options.watch)
        hurry(nes, true, horizon);
    else
        hurry(nes, false, horizon);
}
