/* Which of an answer's bytes may be run, and what each instruction has to compute. */
#include "engine/check/subject.h"

#include "engine/cpu/disassemble.h"

enum { LOOKAHEAD = 8, ARITHMETIC_FLAGS = FLAG_N | FLAG_V | FLAG_Z | FLAG_C };

Instruction instruction_decode(const uint8_t *bytes, uint16_t address) {
    const Opcode *opcode = &opcodes[bytes[0]];
    if (!opcode->official || opcode->mnemonic == OP_BRK)
        return (Instruction){0};
    return (Instruction){opcode->mnemonic,      opcode->mode,
                         opcode->cycles,        opcode->page_cycle,
                         ARITHMETIC_FLAGS,      disassemble_operand(bytes, address),
                         address + opcode->size};
}

static bool is_instruction(const Program *program, uint32_t address) {
    const ProgramRange *range = address < ADDRESSES ? program_range_at(program, address) : NULL;
    return range && range->kind == BYTES_INSTRUCTION;
}

/* `.byte $2C` before a two-byte instruction is an old way to skip it: the byte is an opcode that
 * only reads, and takes the instruction for its operand. */
static bool is_skip(const Program *program, const ProgramRange *range) {
    const ProgramRange *skipped = program_range_at(program, range->address + 1);
    const Opcode *opcode = &opcodes[range->bytes[0]];
    return range->size == 1 && opcode->access == ACCESS_READ && opcode->size > 1 && skipped &&
           skipped->size < opcode->size && is_instruction(program, range->address + 1) &&
           is_instruction(program, range->address + opcode->size - 1);
}

bool instruction_jumps(const Instruction *instruction) {
    return instruction->mode == MODE_RELATIVE || instruction->mnemonic == OP_JSR ||
           (instruction->mnemonic == OP_JMP && instruction->mode == MODE_ABSOLUTE);
}

bool instruction_goes_on(const Instruction *instruction) {
    return instruction->mnemonic != OP_JMP && instruction->mnemonic != OP_RTS &&
           instruction->mnemonic != OP_RTI;
}

static void decode_at(Subject *subject, uint32_t address) {
    if (address < PROGRAM_ROM_START || subject->code[address].cycles)
        return;
    const uint8_t *bytes = &subject->program->rom[address - PROGRAM_ROM_START];
    if (address + opcodes[bytes[0]].size > ADDRESSES)
        return;
    subject->code[address] = instruction_decode(bytes, address);
    if (subject->code[address].cycles)
        g_array_append_vals(subject->code_addresses, &(uint16_t){address}, 1);
}

/* Which of `flags` may be read, from `address` on, before they are set. */
static uint8_t flags_read_from(const Subject *subject, uint16_t address, uint8_t flags, int depth) {
    const Instruction *instruction = &subject->code[address];
    bool direct = instruction_jumps(instruction);
    if (!flags || !depth || !instruction->cycles || (!direct && !instruction_goes_on(instruction)))
        return flags;
    const MnemonicInfo *info = &mnemonics[instruction->mnemonic];
    uint8_t read = flags & info->flags_read;
    flags &= ~(read | info->flags_written);
    if (direct)
        read |= flags_read_from(subject, instruction->operand, flags, depth - 1);
    if (!direct || instruction->mode == MODE_RELATIVE)
        read |= flags_read_from(subject, instruction->next, flags, depth - 1);
    return read;
}

static void find_live_flags(Subject *subject) {
    const Contract *contract = subject->contract;
    const uint16_t *addresses = (const uint16_t *)subject->code_addresses->data;
    uint8_t ever_read = 0;
    for (guint i = 0; i < subject->code_addresses->len; i++)
        ever_read |= mnemonics[subject->code[addresses[i]].mnemonic].flags_read;
    for (int i = 0; i < contract->output_count; i++)
        ever_read |= place_flag(contract->outputs[i]->place);
    for (Place place = PLACE_C; place <= PLACE_V; place++)
        ever_read |= contract->keeps >> place & 1 ? place_flag(place) : 0;
    for (guint i = 0; i < subject->code_addresses->len; i++) {
        Instruction *instruction = &subject->code[addresses[i]];
        uint8_t set = mnemonics[instruction->mnemonic].flags_written & ARITHMETIC_FLAGS;
        instruction->live = flags_read_from(subject, instruction->next, set & ever_read, LOOKAHEAD);
    }
}

void subject_decode(Subject *subject) {
    const Program *program = subject->program;
    for (const ProgramRange *range = program->ranges;
         range < program->ranges + program->range_count; range++)
        if (range->segment->on_cpu_bus && range->bytes && range->address < ADDRESSES &&
            (range->kind == BYTES_INSTRUCTION ||
             (range->kind == BYTES_DATA && is_skip(program, range))))
            decode_at(subject, range->address);

    /* A jump may also name a place inside an instruction. The list grows as those are found. */
    for (guint i = 0; i < subject->code_addresses->len; i++) {
        Instruction instruction =
            subject->code[g_array_index(subject->code_addresses, uint16_t, i)];
        if (instruction_jumps(&instruction) && is_instruction(program, instruction.operand))
            decode_at(subject, instruction.operand);
        if (instruction_goes_on(&instruction) && is_instruction(program, instruction.next))
            decode_at(subject, instruction.next);
    }
    find_live_flags(subject);
}
