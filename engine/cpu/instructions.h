/* What each instruction does, cycle by cycle, over a bus that the including file supplies.
 *
 * That file includes alu.h, and defines a type `Core` with the fields `pc`, `a`, `x`, `y`, `s` and
 * `flags`. It then defines the functions declared first below. To run an instruction whose opcode
 * has been fetched, call instruction_begin, the mnemonic's `execute_` function, and
 * instruction_end. */
#pragma once

#include "engine/cpu/opcodes.h"

/* Inlined into a case for each opcode, the sanitizers' checks take half a minute to compile. */
#ifdef __SANITIZE_ADDRESS__
#define CORE_FUNCTION static inline __attribute__((unused))
#else
#define CORE_FUNCTION static inline __attribute__((always_inline, unused))
#endif

enum { STACK_PAGE = 0x100, VECTOR_NMI = 0xFFFA, VECTOR_RESET = 0xFFFC, VECTOR_IRQ = 0xFFFE };

/* Each of these is one cycle. The dummy ones are accesses whose value the CPU ignores. */
static uint8_t core_fetch(Core *core);
static uint8_t core_read(Core *core, uint16_t address);
static void core_write(Core *core, uint16_t address, uint8_t value);
static void core_dummy_read(Core *core, uint16_t address);
static void core_dummy_write(Core *core, uint16_t address, uint8_t value);

/* The extra cycles of a taken branch: a dummy read of `pc`, and one more if the page changes. */
static void core_take_branch(Core *core, uint16_t target);

/* Whether DMA held up the last read. */
static bool core_was_halted(const Core *core);

/* A bus may decline an address. No register but `pc` has changed by then, so the instruction can
 * start again on another bus. */
static bool core_accepts(Core *core, uint16_t address, Access access);

/* The I and D flags, at their places in a byte whose other bits mean nothing. */
static uint8_t core_mode(Core *core);
static void core_set_mode(Core *core, uint8_t mode);

/* The vector of an interrupt sequence that has pushed `pc`: a waiting NMI takes any over. */
static uint16_t core_vector(Core *core);

static void core_jam(Core *core);

typedef struct {
    uint16_t address;
    uint16_t base; /* the address before indexing */
    uint8_t value; /* read before the instruction executes, or written after */
} Operand;

CORE_FUNCTION uint16_t fetch_word(Core *core) {
    uint8_t low = core_fetch(core);
    return low | core_fetch(core) << 8;
}

/* The second byte comes from the same page as the first. */
CORE_FUNCTION uint16_t next_in_page(uint16_t address) {
    return (address & 0xFF00) | (uint8_t)(address + 1);
}

CORE_FUNCTION bool read_pointer(Core *core, uint16_t at, uint16_t *pointer) {
    if (!core_accepts(core, at, ACCESS_READ) || !core_accepts(core, next_in_page(at), ACCESS_READ))
        return false;
    uint8_t low = core_read(core, at);
    *pointer = low | core_read(core, next_in_page(at)) << 8;
    return true;
}

CORE_FUNCTION uint8_t index_zero_page(Core *core, uint8_t index) {
    uint8_t base = core_fetch(core);
    core_dummy_read(core, base);
    return base + index;
}

/* The CPU reads before it has carried into the high byte. Only a read with no carry can use that.
 */
CORE_FUNCTION bool index_base(Core *core, uint8_t index, Access access, Operand *operand) {
    operand->address = operand->base + index;
    uint16_t early = (operand->base & 0xFF00) | (operand->address & 0xFF);
    if (early != operand->address && !core_accepts(core, early, ACCESS_NONE))
        return false;
    if (early != operand->address || access != ACCESS_READ)
        core_dummy_read(core, early);
    return true;
}

CORE_FUNCTION bool find_address(Core *core, AddressMode mode, Access access, Operand *operand) {
    switch (mode) {
    case MODE_ZERO_PAGE: operand->address = core_fetch(core); return true;
    case MODE_ZERO_PAGE_X: operand->address = index_zero_page(core, core->x); return true;
    case MODE_ZERO_PAGE_Y: operand->address = index_zero_page(core, core->y); return true;
    case MODE_ABSOLUTE_X:
    case MODE_ABSOLUTE_Y:
        operand->base = fetch_word(core);
        return index_base(core, mode == MODE_ABSOLUTE_X ? core->x : core->y, access, operand);
    case MODE_INDIRECT_X:
        return read_pointer(core, index_zero_page(core, core->x), &operand->address);
    case MODE_INDIRECT_Y:
        return read_pointer(core, core_fetch(core), &operand->base) &&
               index_base(core, core->y, access, operand);
    case MODE_INDIRECT: return read_pointer(core, fetch_word(core), &operand->address);
    default: operand->address = fetch_word(core); return true;
    }
}

/* Finds the operand, and reads it if the instruction does. False if the bus declined. */
CORE_FUNCTION bool instruction_begin(Core *core, Mnemonic mnemonic, AddressMode mode, Access access,
                                     Operand *operand) {
    if (mode == MODE_IMMEDIATE || mode == MODE_RELATIVE || mnemonic == OP_JSR) {
        operand->value = core_fetch(core);
        return true;
    }
    if (mode == MODE_IMPLIED || mode == MODE_ACCUMULATOR) {
        core_dummy_read(core, core->pc);
        operand->value = core->a;
        return true;
    }
    if (!find_address(core, mode, access, operand))
        return false;
    if (access != ACCESS_NONE && !core_accepts(core, operand->address, access))
        return false;
    if (access == ACCESS_READ || access == ACCESS_MODIFY)
        operand->value = core_read(core, operand->address);
    if (access == ACCESS_MODIFY)
        core_dummy_write(core, operand->address, operand->value);
    return true;
}

CORE_FUNCTION void instruction_end(Core *core, AddressMode mode, Access access,
                                   const Operand *operand) {
    if (mode == MODE_ACCUMULATOR)
        core->a = operand->value;
    else if (access == ACCESS_WRITE || access == ACCESS_MODIFY)
        core_write(core, operand->address, operand->value);
}

CORE_FUNCTION void push(Core *core, uint8_t value) {
    core_write(core, STACK_PAGE + core->s--, value);
}

CORE_FUNCTION void push_pc(Core *core) {
    push(core, core->pc >> 8);
    push(core, core->pc);
}

CORE_FUNCTION void touch_stack(Core *core) {
    core_dummy_read(core, STACK_PAGE + core->s);
}

CORE_FUNCTION uint8_t pull(Core *core) {
    return core_read(core, STACK_PAGE + ++core->s);
}

CORE_FUNCTION void pull_pc(Core *core) {
    uint8_t low = pull(core);
    core->pc = low | pull(core) << 8;
}

CORE_FUNCTION uint8_t get_status(Core *core) {
    return alu_pack(&core->flags) | (core_mode(core) & (FLAG_I | FLAG_D)) | FLAG_U;
}

CORE_FUNCTION void set_status(Core *core, uint8_t status) {
    alu_unpack(&core->flags, status);
    core_set_mode(core, status);
}

/* The last five cycles of BRK, IRQ and NMI. */
CORE_FUNCTION void enter_handler(Core *core, uint8_t break_flag) {
    push_pc(core);
    uint16_t vector = core_vector(core);
    push(core, get_status(core) | break_flag);
    core_set_mode(core, core_mode(core) | FLAG_I);
    read_pointer(core, vector, &core->pc);
}

/* An interrupt is a BRK that the CPU forces on itself. */
CORE_FUNCTION void take_interrupt(Core *core) {
    core_dummy_read(core, core->pc);
    core_dummy_read(core, core->pc);
    enter_handler(core, 0);
}

CORE_FUNCTION void branch(Core *core, const Operand *operand, bool taken) {
    if (!taken)
        return;
    uint16_t target = core->pc + (int8_t)operand->value;
    core_take_branch(core, target);
    core->pc = target;
}

/* SHA and its kin mask with the base's high byte plus one, unless DMA has let that fade. A carry
 * corrupts the address as well. */
CORE_FUNCTION void store_masked(const Core *core, Operand *operand, uint8_t value) {
    uint8_t masked = value & ((operand->base >> 8) + 1);
    if ((operand->base ^ operand->address) & 0xFF00)
        operand->address = masked << 8 | (operand->address & 0xFF);
    operand->value = core_was_halted(core) ? value : masked;
}

#define INSTRUCTION(name, ...)                                                                     \
    CORE_FUNCTION void execute_##name(Core *core, Operand *operand) {                              \
        (void)core, (void)operand;                                                                 \
        __VA_ARGS__;                                                                               \
    }
#define COMBINATION(name, first, second)                                                           \
    INSTRUCTION(name, execute_##first(core, operand), execute_##second(core, operand))
#define FLAGS (&core->flags)
#define VALUE (operand->value)

INSTRUCTION(LDA, core->a = alu_load(FLAGS, VALUE))
INSTRUCTION(LDX, core->x = alu_load(FLAGS, VALUE))
INSTRUCTION(LDY, core->y = alu_load(FLAGS, VALUE))
INSTRUCTION(STA, VALUE = core->a)
INSTRUCTION(STX, VALUE = core->x)
INSTRUCTION(STY, VALUE = core->y)
INSTRUCTION(TAX, core->x = alu_load(FLAGS, core->a))
INSTRUCTION(TAY, core->y = alu_load(FLAGS, core->a))
INSTRUCTION(TXA, core->a = alu_load(FLAGS, core->x))
INSTRUCTION(TYA, core->a = alu_load(FLAGS, core->y))
INSTRUCTION(TSX, core->x = alu_load(FLAGS, core->s))
INSTRUCTION(TXS, core->s = core->x)

INSTRUCTION(ADC, core->a = alu_add(FLAGS, core->a, VALUE))
INSTRUCTION(SBC, core->a = alu_subtract(FLAGS, core->a, VALUE))
INSTRUCTION(AND, core->a = alu_load(FLAGS, core->a &VALUE))
INSTRUCTION(ORA, core->a = alu_load(FLAGS, core->a | VALUE))
INSTRUCTION(EOR, core->a = alu_load(FLAGS, core->a ^ VALUE))
INSTRUCTION(CMP, alu_compare(FLAGS, core->a, VALUE))
INSTRUCTION(CPX, alu_compare(FLAGS, core->x, VALUE))
INSTRUCTION(CPY, alu_compare(FLAGS, core->y, VALUE))
INSTRUCTION(BIT, alu_bit(FLAGS, core->a, VALUE))

INSTRUCTION(ASL, VALUE = alu_shift_left(FLAGS, VALUE))
INSTRUCTION(LSR, VALUE = alu_shift_right(FLAGS, VALUE))
INSTRUCTION(ROL, VALUE = alu_rotate_left(FLAGS, VALUE))
INSTRUCTION(ROR, VALUE = alu_rotate_right(FLAGS, VALUE))
INSTRUCTION(INC, VALUE = alu_load(FLAGS, VALUE + 1))
INSTRUCTION(DEC, VALUE = alu_load(FLAGS, VALUE - 1))
INSTRUCTION(INX, core->x = alu_load(FLAGS, core->x + 1))
INSTRUCTION(INY, core->y = alu_load(FLAGS, core->y + 1))
INSTRUCTION(DEX, core->x = alu_load(FLAGS, core->x - 1))
INSTRUCTION(DEY, core->y = alu_load(FLAGS, core->y - 1))

INSTRUCTION(CLC, core->flags.c = 0)
INSTRUCTION(SEC, core->flags.c = 0x80)
INSTRUCTION(CLV, core->flags.v = 0)
INSTRUCTION(CLI, core_set_mode(core, core_mode(core) & ~FLAG_I))
INSTRUCTION(SEI, core_set_mode(core, core_mode(core) | FLAG_I))
INSTRUCTION(CLD, core_set_mode(core, core_mode(core) & ~FLAG_D))
INSTRUCTION(SED, core_set_mode(core, core_mode(core) | FLAG_D))
INSTRUCTION(NOP, (void)0)

INSTRUCTION(BCC, branch(core, operand, core->flags.c < 0x80))
INSTRUCTION(BCS, branch(core, operand, core->flags.c >= 0x80))
INSTRUCTION(BNE, branch(core, operand, core->flags.z != 0))
INSTRUCTION(BEQ, branch(core, operand, core->flags.z == 0))
INSTRUCTION(BPL, branch(core, operand, core->flags.n < 0x80))
INSTRUCTION(BMI, branch(core, operand, core->flags.n >= 0x80))
INSTRUCTION(BVC, branch(core, operand, core->flags.v < 0x80))
INSTRUCTION(BVS, branch(core, operand, core->flags.v >= 0x80))

INSTRUCTION(PHA, push(core, core->a))
INSTRUCTION(PHP, push(core, get_status(core) | FLAG_B))
INSTRUCTION(PLA, touch_stack(core), core->a = alu_load(FLAGS, pull(core)))
INSTRUCTION(PLP, touch_stack(core), set_status(core, pull(core)))
INSTRUCTION(JMP, core->pc = operand->address)
INSTRUCTION(JSR, touch_stack(core), push_pc(core), core->pc = VALUE | core_fetch(core) << 8)
INSTRUCTION(RTS, touch_stack(core), pull_pc(core), core_dummy_read(core, core->pc++))
INSTRUCTION(RTI, execute_PLP(core, operand), pull_pc(core))
INSTRUCTION(BRK, core->pc++, enter_handler(core, FLAG_B))

/* Unofficial. ANE and LAX # vary from chip to chip; these are the usual results on an NES. */
COMBINATION(SLO, ASL, ORA)
COMBINATION(RLA, ROL, AND)
COMBINATION(SRE, LSR, EOR)
COMBINATION(RRA, ROR, ADC)
COMBINATION(DCP, DEC, CMP)
COMBINATION(ISC, INC, SBC)
COMBINATION(LAX, LDA, LDX)
INSTRUCTION(SAX, VALUE = core->a & core->x)
INSTRUCTION(ANC, execute_AND(core, operand), core->flags.c = core->a)
INSTRUCTION(ALR, core->a = alu_shift_right(FLAGS, core->a &VALUE))
INSTRUCTION(ARR, core->a = alu_rotate_right(FLAGS, core->a &VALUE), core->flags.c = core->a << 1,
            core->flags.v = core->flags.c ^ core->a << 2)
INSTRUCTION(AXS, core->x = alu_compare(FLAGS, core->a & core->x, VALUE))
INSTRUCTION(ANE, core->a = alu_load(FLAGS, core->x &VALUE))
INSTRUCTION(LAS, core->a = core->x = core->s = alu_load(FLAGS, core->s &VALUE))
INSTRUCTION(SHA, store_masked(core, operand, core->a & core->x))
INSTRUCTION(SHX, store_masked(core, operand, core->x))
INSTRUCTION(SHY, store_masked(core, operand, core->y))
INSTRUCTION(TAS, core->s = core->a & core->x, store_masked(core, operand, core->s))
INSTRUCTION(JAM, core->pc--, core_jam(core))

#undef INSTRUCTION
#undef COMBINATION
#undef FLAGS
#undef VALUE
