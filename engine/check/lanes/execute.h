/* Runs the parties, an instruction at a time, until every lane has returned or failed. */
#pragma once

#include "engine/check/lanes/arithmetic.h"
#include "engine/check/lanes/junk_branch.h"

INLINE void branch(Machine *machine, const Instruction *instruction, uint8_t *seen, Place place,
                   bool when_set) {
    const Cell *flag = &machine->registers[place];
    LaneSet set = is_splat(flag->value)
                      ? lanes_below(flag_is_set(flag, place, 0)[0] >> 7 ? LANES : 0)
                      : LANES_WHERE(v, flag_is_set(flag, place, v));
    LaneSet taken = lanes_and(machine->party.lanes, when_set ? set : lanes_not(set));
    if (G_UNLIKELY(is_tainted(flag)))
        taken = decide_doubtful(machine, place, when_set, taken);
    int cycles = 1 + ((instruction->operand ^ instruction->next) > 0xFF);
    if (!lanes_any(taken)) {
        *seen |= SEEN_NOT_TAKEN;
    } else if (!lanes_any(lanes_without(machine->party.lanes, taken))) {
        *seen |= SEEN_TAKEN;
        machine->party.cycles += cycles;
        party_jump(&machine->party, instruction->operand);
    } else {
        *seen |= SEEN_TAKEN | SEEN_NOT_TAKEN;
        split_off(machine, taken, instruction->operand, cycles);
    }
}

/* Each lane goes to its own address plus `after`. Either cell is NULL when the party has failed. */
static void jump_through(Machine *machine, const Cell *low, const Cell *high, int after) {
    if (!low || !high)
        return;
    need_known(machine, low);
    need_known(machine, high);
    for (;;) {
        uint8_t low_byte, high_byte;
        bool one_low = is_shared(machine, low->value, &low_byte);
        bool one_high = is_shared(machine, high->value, &high_byte);
        uint16_t target = (high_byte << 8 | low_byte) + after;
        if (one_low && one_high) {
            party_jump(&machine->party, target);
            return;
        }
        LaneSet same = lanes_and(lanes_equal(low->value, &splats[low_byte]),
                                 lanes_equal(high->value, &splats[high_byte]));
        split_off(machine, lanes_and(machine->party.lanes, same), target, 0);
        machine->outcome->work += 2;
    }
}

static void jump_indirect(Machine *machine, uint16_t pointer) {
    /* The pointer's second byte never comes from the next page. */
    uint16_t second = (pointer & 0xFF00) | ((pointer + 1) & 0xFF);
    const Cell *low = fetch(machine, fixed_address(machine, pointer), &machine->fetched[0]);
    jump_through(machine, low, fetch(machine, fixed_address(machine, second), &machine->fetched[1]),
                 0);
}

static void call(Machine *machine, const Instruction *instruction) {
    uint16_t last = instruction->next - 1;
    push(machine, &(Cell){&splats[last >> 8], ZEROS, ZEROS});
    push(machine, &(Cell){&splats[last & 0xFF], ZEROS, ZEROS});
    party_jump(&machine->party, instruction->operand);
}

static void return_from(Machine *machine, bool interrupt) {
    const Cell *status = interrupt ? pull(machine) : NULL;
    if (status)
        unpack_status(machine, status);
    const Cell *low = pull(machine);
    jump_through(machine, low, pull(machine), !interrupt);
}

static void read_stack_pointer(Machine *machine, uint8_t live) {
    Cell stack;
    set_unset(machine, &stack, SOURCE_STACK, party_stack(&machine->party), TAG_STACK);
    move(machine, live, &machine->registers[PLACE_X], &stack);
}

static void write_stack_pointer(Machine *machine) {
    const Cell *x = &machine->registers[PLACE_X];
    LaneSet left = machine->party.lanes;
    if (machine->stack_is_known)
        need_known(machine, x);
    else
        suspect(machine, lanes_without(left, lanes_equal(x->tag, &splats[TAG_STACK])),
                SOURCE_STACK);
    while (lanes_any(left)) {
        uint8_t stack = x->value->lanes[lanes_first(&left)];
        machine->party.lanes = lanes_and(left, lanes_equal(x->value, &splats[stack]));
        left = lanes_without(left, machine->party.lanes);
        if (move_stack(machine, stack))
            split_off(machine, machine->party.lanes, party_pc(&machine->party), 0);
    }
}

/* Memory is changed in a copy, which is then stored, unless the party may write to it directly. */
INLINE void modify(Machine *machine, Mnemonic mnemonic, const Instruction *instruction,
                   Cell *cell) {
    int address = 0;
    if (!cell && instruction->mode == MODE_ACCUMULATOR) {
        cell = &machine->registers[PLACE_A];
    } else if (!cell) {
        address = address_of(machine, instruction);
        cell = fetch(machine, address, &machine->fetched[0]);
        if (address != SCATTERED && address < RAM_MIRRORS_END && !may_write(machine, address))
            fail(machine, machine->party.lanes, FAULT_STRAY_WRITE, address);
    }
    compute(machine, mnemonic, instruction->live, cell, cell, cell);
    if (cell == &machine->fetched[0])
        store(machine, address, cell);
}

/* These are functions of their own so that the dispatch loop stays small. */
#define MODIFIER(name, mnemonic)                                                                   \
    static void name(Machine *machine, const Instruction *instruction, Cell *cell) {               \
        modify(machine, mnemonic, instruction, cell);                                              \
    }
MODIFIER(increment, OP_INC)
MODIFIER(decrement, OP_DEC)
MODIFIER(shift_left, OP_ASL)
MODIFIER(shift_right, OP_LSR)
MODIFIER(rotate_left, OP_ROL)
MODIFIER(rotate_right, OP_ROR)

#define COMBINER(name, mnemonic, keeps_result)                                                     \
    static void name(Machine *machine, const Instruction *instruction, Cell *cell) {               \
        compute(machine, mnemonic, instruction->live, (keeps_result) ? cell : NULL, cell,          \
                operand_of(machine, instruction));                                                 \
    }
COMBINER(and_bits, OP_AND, true)
COMBINER(or_bits, OP_ORA, true)
COMBINER(flip_bits, OP_EOR, true)
COMBINER(add, OP_ADC, true)
COMBINER(subtract, OP_SBC, true)
COMBINER(compare, OP_CMP, false)
COMBINER(test_bits, OP_BIT, false)

static void store_register(Machine *machine, const Instruction *instruction, const Cell *cell) {
    store(machine, address_of(machine, instruction), cell);
}

static void set_flag(Machine *machine, Place place, const Plane *value) {
    write_known(machine, &machine->registers[place], value);
}

static void pull_into(Machine *machine, const Instruction *instruction) {
    const Cell *pulled = pull(machine);
    if (pulled && instruction->mnemonic == OP_PLP)
        unpack_status(machine, pulled);
    else if (pulled)
        move(machine, instruction->live, &machine->registers[PLACE_A], pulled);
}

INLINE void execute(Machine *machine, const Instruction *instruction, uint8_t *seen) {
    Cell *a = &machine->registers[PLACE_A], *x = a + PLACE_X, *y = a + PLACE_Y;
    uint8_t live = instruction->live;
    switch (instruction->mnemonic) {
    case OP_LDA: move(machine, live, a, operand_of(machine, instruction)); break;
    case OP_LDX: move(machine, live, x, operand_of(machine, instruction)); break;
    case OP_LDY: move(machine, live, y, operand_of(machine, instruction)); break;
    case OP_STA: store_register(machine, instruction, a); break;
    case OP_STX: store_register(machine, instruction, x); break;
    case OP_STY: store_register(machine, instruction, y); break;
    case OP_TAX: move(machine, live, x, a); break;
    case OP_TAY: move(machine, live, y, a); break;
    case OP_TXA: move(machine, live, a, x); break;
    case OP_TYA: move(machine, live, a, y); break;
    case OP_TSX: read_stack_pointer(machine, live); break;
    case OP_TXS: write_stack_pointer(machine); break;

    case OP_AND: and_bits(machine, instruction, a); break;
    case OP_ORA: or_bits(machine, instruction, a); break;
    case OP_EOR: flip_bits(machine, instruction, a); break;
    case OP_ADC: add(machine, instruction, a); break;
    case OP_SBC: subtract(machine, instruction, a); break;
    case OP_CMP: compare(machine, instruction, a); break;
    case OP_CPX: compare(machine, instruction, x); break;
    case OP_CPY: compare(machine, instruction, y); break;
    case OP_BIT: test_bits(machine, instruction, a); break;
    case OP_INC: increment(machine, instruction, NULL); break;
    case OP_INX: increment(machine, instruction, x); break;
    case OP_INY: increment(machine, instruction, y); break;
    case OP_DEC: decrement(machine, instruction, NULL); break;
    case OP_DEX: decrement(machine, instruction, x); break;
    case OP_DEY: decrement(machine, instruction, y); break;
    case OP_ASL: shift_left(machine, instruction, NULL); break;
    case OP_LSR: shift_right(machine, instruction, NULL); break;
    case OP_ROL: rotate_left(machine, instruction, NULL); break;
    case OP_ROR: rotate_right(machine, instruction, NULL); break;

    case OP_CLC: set_flag(machine, PLACE_C, ZEROS); break;
    case OP_SEC: set_flag(machine, PLACE_C, ONES); break;
    case OP_CLV: set_flag(machine, PLACE_V, ZEROS); break;
    case OP_CLD: set_mode(machine, FLAG_D, false); break;
    case OP_SED: set_mode(machine, FLAG_D, true); break;
    case OP_CLI: set_mode(machine, FLAG_I, false); break;
    case OP_SEI: set_mode(machine, FLAG_I, true); break;

    case OP_BCC: branch(machine, instruction, seen, PLACE_C, false); break;
    case OP_BCS: branch(machine, instruction, seen, PLACE_C, true); break;
    case OP_BNE: branch(machine, instruction, seen, PLACE_Z, false); break;
    case OP_BEQ: branch(machine, instruction, seen, PLACE_Z, true); break;
    case OP_BPL: branch(machine, instruction, seen, PLACE_N, false); break;
    case OP_BMI: branch(machine, instruction, seen, PLACE_N, true); break;
    case OP_BVC: branch(machine, instruction, seen, PLACE_V, false); break;
    case OP_BVS: branch(machine, instruction, seen, PLACE_V, true); break;
    case OP_JMP:
        if (instruction->mode == MODE_INDIRECT)
            jump_indirect(machine, instruction->operand);
        else
            party_jump(&machine->party, instruction->operand);
        break;
    case OP_JSR: call(machine, instruction); break;
    case OP_RTS: return_from(machine, false); break;
    case OP_RTI: return_from(machine, true); break;

    case OP_PHA: push(machine, a); break;
    case OP_PHP:
        pack_status(machine, &machine->fetched[0]);
        push(machine, &machine->fetched[0]);
        break;
    case OP_PLA:
    case OP_PLP: pull_into(machine, instruction); break;
    default: break;
    }
}

/* Fails the lanes that are past the limit, and measures the slack of the others afresh. */
static void enforce_cycle_limit(Machine *machine) {
    LaneSet slow = lanes_slower_than(machine, machine->subject->cycle_limit);
    machine->outcome->runaway |= lanes_any(slow);
    fail(machine, slow, FAULT_TOO_SLOW, party_pc(&machine->party));
    Party *party = &machine->party;
    int lane, most = party->cycles;
    FOR_EACH_LANE (lane, party->lanes)
        most = MAX(most, lane_cycles(machine, lane));
    party->slack = most - party->cycles;
    machine->outcome->work += LANE_BY_LANE_WORK;
    machine->next_place = 0;
}

static void note_cycles(Machine *machine) {
    Sightings *sightings = &machine->sightings;
    LaneSet records = lanes_slower_than(machine, sightings->max_cycles);
    if (machine->party.cycles < sightings->min_cycles)
        records =
            lanes_or(records, lanes_without(machine->party.lanes,
                                            lanes_slower_than(machine, sightings->min_cycles - 1)));
    int lane;
    FOR_EACH_LANE (lane, records) {
        sightings->min_cycles = MIN(sightings->min_cycles, lane_cycles(machine, lane));
        sightings->max_cycles = MAX(sightings->max_cycles, lane_cycles(machine, lane));
    }
}

/* The party has come to an address with no instruction: the caller's, if all is well. */
static void arrive(Machine *machine) {
    Party *party = &machine->party;
    if (party_pc(party) != RETURN_ADDRESS) {
        fail(machine, party->lanes, FAULT_NOT_CODE, party_pc(party));
    } else if (party_stack(party) != machine->entry_stack + 2) {
        fail(machine, party->lanes, FAULT_STACK_UNBALANCED, party_pc(party));
    } else {
        note_cycles(machine);
        machine->returned = lanes_or(machine->returned, party->lanes);
    }
}

static void run_parties(Machine *machine) {
    const Instruction *code = machine->subject->code;
    int limit = machine->subject->cycle_limit;
    Party *party = &machine->party;
    uint32_t steps = 0;
    while (resume(machine)) {
        do {
            uint16_t pc = party_pc(party);
            const Instruction *instruction = &code[pc];
            if (G_UNLIKELY(party->cycles + party->slack > limit)) {
                enforce_cycle_limit(machine);
            } else if (!instruction->cycles) {
                arrive(machine);
                party->lanes = (LaneSet){0};
                break;
            } else {
                steps++;
                machine->instruction = instruction;
                party->cycles += instruction->cycles;
                party_jump(party, instruction->next);
                machine->sightings.seen[pc] |= SEEN_RUN;
                execute(machine, instruction, &machine->sightings.seen[pc]);
            }
        } while (party->place < machine->next_place);
        park(machine, party);
    }
    machine->outcome->steps = steps;
    machine->outcome->work += steps;
}
