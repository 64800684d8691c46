/* A branch on a flag that the entry state may decide. */
#pragma once

#include "engine/check/lanes/arithmetic.h"
#include "engine/check/lanes/memory.h"
#include "engine/check/replay.h"

static const Opcode *opcode_at(const Machine *machine, uint16_t pc) {
    return &opcodes[machine->subject->program->rom[pc - PROGRAM_ROM_START]];
}

static bool writes_memory(const Opcode *opcode) {
    return opcode->access >= ACCESS_WRITE && opcode->mode != MODE_ACCUMULATOR;
}

/* Whether an instruction breaks no rule and leads no further than `end`, whatever it is given. */
static bool is_plain(const Machine *machine, uint16_t pc, uint16_t end) {
    const Instruction *instruction = &machine->subject->code[pc];
    uint16_t operand = instruction->operand;
    if (!instruction->cycles || instruction->next <= pc || instruction->next > end)
        return false;
    switch (instruction->mnemonic) {
    case OP_JMP:
    case OP_JSR:
    case OP_RTS:
    case OP_RTI:
    case OP_PHA:
    case OP_PHP:
    case OP_PLA:
    case OP_PLP:
    case OP_TXS:
    case OP_CLD:
    case OP_SED:
    case OP_CLI:
    case OP_SEI: return false;
    default: break;
    }
    switch (instruction->mode) {
    case MODE_IMPLIED:
    case MODE_ACCUMULATOR:
    case MODE_IMMEDIATE: return true;
    case MODE_RELATIVE: return operand == end;
    case MODE_ZERO_PAGE:
    case MODE_ABSOLUTE:
        return operand < RAM_SIZE && operand >> 8 != STACK_START >> 8 &&
               (!writes_memory(opcode_at(machine, pc)) || may_write(machine, operand));
    default: return false;
    }
}

/* Stands for both running the code that a branch passes over and not, if all of it is plain. */
static bool skip_plain_code(Machine *machine, Source blame) {
    const Instruction *code = machine->subject->code, *branch = machine->instruction;
    uint16_t end = branch->operand, pc = branch->next;
    while (pc < end && is_plain(machine, pc, end))
        pc = code[pc].next;
    if (pc != end)
        return false;
    for (pc = branch->next; pc < end; pc = code[pc].next) {
        const Opcode *opcode = opcode_at(machine, pc);
        machine->party.cycles += opcode->cycles + (opcode->mode == MODE_RELATIVE ? 2 : 0);
        for (Place place = PLACE_A; place <= PLACE_V; place++)
            if (opcode_sets(opcode, place))
                write_shadow(machine, &machine->registers[place], ONES, ZEROS, blame);
        if (writes_memory(opcode))
            write_shadow(machine, ram_cell(machine, code[pc].operand), ONES, ZEROS, blame);
    }
    return true;
}

/* In these lanes the flag is from now on known, and as the way that they went needs it. */
static void assume_flag(Machine *machine, Place place, LaneSet lanes, bool is_set) {
    Cell *flag = &machine->registers[place];
    Mask mask;
    mask_set(&mask, &lanes);
    Plane value, unknown;
    for (int v = 0; v < VECTORS; v++) {
        value.vectors[v] = blend(&mask, v, splat(is_set == (place == PLACE_Z) ? 0 : 0xFF),
                                 flag->value->vectors[v]);
        unknown.vectors[v] = blend(&mask, v, splat(0), flag->unknown->vectors[v]);
    }
    write_result(machine, flag, &value, false);
    write_shadow(machine, flag, &unknown, ZEROS, flag->blame);
}

/* Returns the lanes that take the branch, given those whose flag says so. */
static LaneSet decide_doubtful(Machine *machine, Place place, bool when_set, LaneSet taken) {
    const Cell *flag = &machine->registers[place];
    const Start *start = &machine->start;
    LaneSet unknown =
        lanes_and(machine->party.lanes, LANES_WHERE(v, flag_is_unknown(flag, place, v)));
    if (!lanes_any(unknown))
        return taken;
    if (start->proof == PROOF_BY_SKIPPING && skip_plain_code(machine, flag->blame))
        return machine->party.lanes;
    if (start->proof != PROOF_BY_FORKING || machine->outcome->forks == MAX_FORKS) {
        suspect(machine, unknown, flag->blame);
        return taken;
    }
    bool takes = start->choices >> machine->outcome->forks++ & 1;
    assume_flag(machine, place, unknown, takes == when_set);
    return takes ? lanes_or(taken, unknown) : lanes_without(taken, unknown);
}
