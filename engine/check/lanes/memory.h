/* Addressing, reads and writes. Where the running lanes agree on an address, an access is a few
 * vector operations. Where they do not, it goes lane by lane. */
#pragma once

#include "engine/check/lanes/machine.h"

/* In place of an address: each lane's own is in Machine.scattered. */
enum { SCATTERED = -1 };

enum { FEW_VALUES = 4, LANE_BY_LANE_WORK = 24 };

INLINE bool is_pad_port(const Machine *machine, uint16_t address) {
    return (address & ~1) == PAD_PORT && machine->subject->contract->has_pads;
}

/* The return address, and the room below it. */
INLINE bool is_own_stack(const Machine *machine, uint16_t address) {
    int depth = STACK_START + machine->entry_stack - address;
    return depth >= -2 && depth < machine->subject->contract->stack_limit;
}

/* No name that an answer gives to its caller's part of the stack makes that its own. */
INLINE bool may_write(const Machine *machine, uint16_t address) {
    uint16_t in_ram = address % RAM_SIZE;
    if (address >= RAM_MIRRORS_END)
        return false;
    if (G_LIKELY(in_ram >> 8 != STACK_START >> 8))
        return machine->subject->writable[in_ram];
    return is_own_stack(machine, in_ram) ||
           (in_ram < STACK_START + machine->entry_stack && machine->subject->writable[in_ram]);
}

/* What lies at a fixed address of the stack depends on how deep the caller was. */
INLINE void check_fixed_address(Machine *machine, uint16_t address, LaneSet lanes) {
    if (G_UNLIKELY(address % RAM_SIZE >> 8 == STACK_START >> 8) && address < RAM_MIRRORS_END &&
        address % 0x100 > LOWEST_ENTRY_STACK - machine->subject->contract->stack_limit &&
        !machine->stack_is_known)
        suspect(machine, lanes, SOURCE_STACK);
}

static int scatter(Machine *machine, uint16_t address) {
    for (int lane = 0; lane < LANES; lane++)
        machine->scattered[lane] = address;
    return SCATTERED;
}

static uint8_t read_pad(Pads *pads, int pad, int lane) {
    uint8_t bits = pads->strobe[lane] ? pads->held[pad][lane] : pads->shift[pad][lane];
    pads->shift[pad][lane] = bits << 1 | 1;
    return PAD_OPEN_BUS | bits >> 7;
}

static void strobe_pads(Pads *pads, int lane, uint8_t value) {
    for (int pad = 0; pad < 2 && (pads->strobe[lane] || value & 1); pad++)
        pads->shift[pad][lane] = pads->held[pad][lane];
    pads->strobe[lane] = value & 1;
}

/* What is neither RAM nor a constant. A hardware register need not read the same twice, so no entry
 * state makes more than the first read known. */
static void read_unmapped(Machine *machine, Cell *cell, uint16_t address) {
    set_unset(machine, cell, address, entry_get(&machine->start.entry, address), 0);
    if (address >= HARDWARE_END)
        return;
    if (machine->has_read_hardware && machine->start.tracks) {
        cell->unknown = ONES;
        cell->blame = address;
    }
    machine->has_read_hardware = true;
}

/* One lane's read of anything but a constant. `cell` is all in its own storage. */
INLINE void gather_lane(Machine *machine, Cell *cell, int lane) {
    uint16_t address = machine->scattered[lane];
    Storage *own = cell->own;
    Cell unmapped;
    const Cell *from = &unmapped;
    if (address < RAM_MIRRORS_END) {
        check_fixed_address(machine, address, lanes_only(lane));
        from = ram_cell(machine, address % RAM_SIZE);
    } else if (is_pad_port(machine, address)) {
        set_known(&unmapped, &splats[read_pad(&machine->pads, address & 1, lane)]);
    } else {
        read_unmapped(machine, &unmapped, address);
    }
    own->value.lanes[lane] = from->value->lanes[lane];
    if (!is_tainted(from) || !from->unknown->lanes[lane])
        return;
    if (!is_tainted(cell)) {
        own->unknown = own->tag = *ZEROS;
        cell->unknown = &own->unknown;
        cell->tag = &own->tag;
        cell->blame = from->blame;
    }
    own->unknown.lanes[lane] = from->unknown->lanes[lane];
    own->tag.lanes[lane] = from->tag->lanes[lane];
}

static Cell *gather(Machine *machine, Cell *cell) {
    const uint16_t *constants = machine->subject->constants;
    Plane *value = &storage_of(cell)->value, varies;
    UNROLL(8)
    for (int lane = 0; lane < LANES; lane++) {
        uint16_t found = constants[machine->scattered[lane]];
        value->lanes[lane] = found;
        varies.lanes[lane] = found >> 8;
    }
    set_known(cell, value);
    LaneSet rest = lanes_and(machine->party.lanes, lanes_nonzero(&varies));
    int lane;
    FOR_EACH_LANE (lane, rest)
        gather_lane(machine, cell, lane);
    machine->outcome->work += LANE_BY_LANE_WORK * (1 + 2 * lanes_any(rest));
    return cell;
}

/* What the running lanes read at `address`. `spare` holds it where no cell of RAM does. */
INLINE Cell *fetch(Machine *machine, int address, Cell *spare) {
    if (address == SCATTERED)
        return gather(machine, spare);
    if (address < RAM_MIRRORS_END)
        return ram_cell(machine, address % RAM_SIZE);
    uint16_t constant = machine->subject->constants[address];
    if (constant != NOT_CONSTANT) {
        set_known(spare, &splats[constant]);
        return spare;
    }
    if (is_pad_port(machine, address)) {
        scatter(machine, address);
        return gather(machine, spare);
    }
    read_unmapped(machine, spare, address);
    return spare;
}

/* Makes a plane writable lane by lane. */
INLINE uint8_t *own_lanes(const Plane **plane, Plane *own) {
    if (*plane != own)
        *own = **plane;
    *plane = own;
    return own->lanes;
}

static void store_lane_by_lane(Machine *machine, const Cell *from) {
    LaneSet running = machine->party.lanes;
    int lane;
    FOR_EACH_LANE (lane, running) {
        uint16_t address = machine->scattered[lane];
        if (address == PAD_PORT && is_pad_port(machine, address)) {
            if (from->unknown->lanes[lane] & 1)
                suspect(machine, lanes_only(lane), from->blame);
            strobe_pads(&machine->pads, lane, from->value->lanes[lane]);
            continue;
        }
        check_fixed_address(machine, address, lanes_only(lane));
        if (!may_write(machine, address)) {
            fail(machine, lanes_only(lane), FAULT_STRAY_WRITE, address);
            continue;
        }
        Cell *to = ram_cell(machine, address % RAM_SIZE);
        Storage *own = storage_of(to);
        own_lanes(&to->value, &own->value)[lane] = from->value->lanes[lane];
        if (!is_tainted(from) && !is_tainted(to))
            continue;
        own_lanes(&to->unknown, &own->unknown)[lane] = from->unknown->lanes[lane];
        own_lanes(&to->tag, &own->tag)[lane] = from->tag->lanes[lane];
        if (is_tainted(from))
            to->blame = from->blame;
    }
    machine->outcome->work += 4 * LANE_BY_LANE_WORK;
}

INLINE void store(Machine *machine, int address, const Cell *from) {
    if (address != SCATTERED && may_write(machine, address)) {
        copy_cell(machine, ram_cell_to_write(machine, address % RAM_SIZE), from);
    } else if (address == SCATTERED || is_pad_port(machine, address)) {
        if (address != SCATTERED)
            scatter(machine, address);
        store_lane_by_lane(machine, from);
    } else {
        fail(machine, machine->party.lanes, FAULT_STRAY_WRITE, address);
    }
}

INLINE int fixed_address(Machine *machine, uint16_t address) {
    check_fixed_address(machine, address, machine->party.lanes);
    return address;
}

/* After tsx, `$0101,x` finds the same byte however deep the caller was, unless X might wrap. */
static bool follows_stack(const Machine *machine, uint16_t base, const Cell *index,
                          uint16_t address) {
    return base >= STACK_START && is_own_stack(machine, address) &&
           address - base >= machine->entry_stack - LOWEST_ENTRY_STACK &&
           !lanes_any(
               lanes_without(machine->party.lanes, lanes_equal(index->tag, &splats[TAG_STACK])));
}

static int scatter_indexed(Machine *machine, const Plane *low, const Plane *high,
                           const Plane *index, uint16_t wrap, bool page_cycle) {
    for (int lane = 0; lane < LANES; lane++)
        machine->scattered[lane] =
            ((high->lanes[lane] << 8 | low->lanes[lane]) + index->lanes[lane]) & wrap;
    if (!page_cycle)
        return SCATTERED;
    LaneSet crossed = lanes_and(
        machine->party.lanes,
        LANES_WHERE(v, WHERE((byte)(low->vectors[v] + index->vectors[v]) < low->vectors[v])));
    if (lanes_any(crossed))
        add_cycles(machine, &crossed, 1, ++machine->party.slack);
    return SCATTERED;
}

/* Where the lanes have only a few values of an index, a vector access for each beats going lane by
 * lane. So those that differ from `value` are sent back to run this instruction on their own. */
static bool part_by_value(Machine *machine, const Plane *index, uint8_t value) {
    LaneSet others = lanes_without(machine->party.lanes, lanes_equal(index, &splats[value]));
    LaneSet left = others;
    for (int values = 1; values < FEW_VALUES && lanes_any(left); values++)
        left = lanes_without(left, lanes_equal(index, &splats[index->lanes[lanes_first(&left)]]));
    if (lanes_any(left))
        return false;
    const Instruction *instruction = machine->instruction;
    split_off(machine, others, instruction - machine->subject->code, -instruction->cycles);
    machine->alone = false;
    mask_set(&machine->mask, &machine->party.lanes);
    return true;
}

INLINE int indexed(Machine *machine, uint16_t base, const Cell *index, uint16_t wrap,
                   bool page_cycle) {
    uint8_t offset;
    if (!is_shared(machine, index->value, &offset) &&
        !part_by_value(machine, index->value, offset)) {
        need_known(machine, index);
        return scatter_indexed(machine, &splats[base & 0xFF], &splats[base >> 8], index->value,
                               wrap, page_cycle);
    }
    uint16_t address = (base + offset) & wrap;
    machine->party.cycles += page_cycle && (address ^ base) >> 8;
    if (is_tainted(index) && follows_stack(machine, base, index, address))
        return address;
    need_known(machine, index);
    return fixed_address(machine, address);
}

INLINE int through_pointer(Machine *machine, const Cell *low, const Cell *high, const Cell *index,
                           bool page_cycle) {
    need_known(machine, low);
    need_known(machine, high);
    uint8_t low_byte, high_byte;
    if (is_shared(machine, low->value, &low_byte) && is_shared(machine, high->value, &high_byte))
        return indexed(machine, high_byte << 8 | low_byte, index, 0xFFFF, page_cycle);
    need_known(machine, index);
    return scatter_indexed(machine, low->value, high->value, index->value, 0xFFFF, page_cycle);
}

static int indirect_x_address(Machine *machine, uint8_t base) {
    const Cell *x = &machine->registers[PLACE_X];
    const Cell *low = fetch(machine, indexed(machine, base, x, 0xFF, false), &machine->fetched[0]);
    const Cell *high =
        fetch(machine, indexed(machine, base + 1, x, 0xFF, false), &machine->fetched[1]);
    return through_pointer(machine, low, high, &(Cell){ZEROS, ZEROS, ZEROS}, false);
}

static int indexed_address(Machine *machine, const Instruction *instruction) {
    AddressMode mode = instruction->mode;
    uint16_t operand = instruction->operand;
    if (mode == MODE_INDIRECT_X)
        return indirect_x_address(machine, operand);
    bool by_x = mode == MODE_ZERO_PAGE_X || mode == MODE_ABSOLUTE_X;
    const Cell *index = &machine->registers[by_x ? PLACE_X : PLACE_Y];
    if (mode == MODE_INDIRECT_Y)
        return through_pointer(machine, ram_cell(machine, operand),
                               ram_cell(machine, (operand + 1) & 0xFF), index,
                               instruction->page_cycle);
    return indexed(machine, operand, index, mode >= MODE_ABSOLUTE ? 0xFFFF : 0xFF,
                   instruction->page_cycle);
}

INLINE int address_of(Machine *machine, const Instruction *instruction) {
    if (instruction->mode == MODE_ZERO_PAGE)
        return instruction->operand;
    if (instruction->mode == MODE_ABSOLUTE)
        return fixed_address(machine, instruction->operand);
    return indexed_address(machine, instruction);
}

/* The index or pointer byte that makes a read's address junk, or NULL. X after tsx does not. */
static const Cell *junk_in_address(Machine *machine, const Instruction *instruction) {
    AddressMode mode = instruction->mode;
    const Cell *x = &machine->registers[PLACE_X], *y = &machine->registers[PLACE_Y];
    const Cell *parts[3] = {NULL};
    if (mode == MODE_ZERO_PAGE_X || mode == MODE_ABSOLUTE_X || mode == MODE_INDIRECT_X)
        parts[0] = x->blame == SOURCE_STACK ? NULL : x;
    else if (mode != MODE_ABSOLUTE)
        parts[0] = y;
    for (int half = 0; mode == MODE_INDIRECT_Y && half < 2; half++)
        parts[1 + half] = ram_cell(machine, (instruction->operand + half) & 0xFF);
    for (int i = 0; i < 3; i++)
        if (parts[i] && lanes_meet(machine->party.lanes, lanes_nonzero(parts[i]->unknown)))
            return parts[i];
    return NULL;
}

static const Cell *operand_in_memory(Machine *machine, const Instruction *instruction) {
    /* With no pad to disturb, all that a read from anywhere does is to give junk. */
    const Cell *junk = machine->start.proof && !machine->subject->contract->has_pads
                           ? junk_in_address(machine, instruction)
                           : NULL;
    if (junk) {
        Cell *cell = &machine->fetched[0];
        set_known(cell, ZEROS);
        cell->unknown = ONES;
        cell->blame = junk->blame;
        machine->party.cycles += instruction->page_cycle;
        return cell;
    }
    return fetch(machine, address_of(machine, instruction), &machine->fetched[0]);
}

INLINE const Cell *operand_of(Machine *machine, const Instruction *instruction) {
    if (instruction->mode == MODE_ZERO_PAGE)
        return ram_cell(machine, instruction->operand);
    if (instruction->mode != MODE_IMMEDIATE)
        return operand_in_memory(machine, instruction);
    set_known(&machine->fetched[0], &splats[instruction->operand]);
    return &machine->fetched[0];
}

/* Moves the stack pointer, or fails the party when that would leave the routine's own stack. */
INLINE bool move_stack(Machine *machine, int stack) {
    int depth = machine->entry_stack - stack;
    if (G_UNLIKELY(depth < -2 || depth > machine->subject->contract->stack_limit)) {
        fail(machine, machine->party.lanes,
             depth < 0 ? FAULT_STACK_UNDERFLOW : FAULT_STACK_OVERFLOW,
             STACK_START + (uint8_t)stack);
        return false;
    }
    machine->party.place = (uint32_t)stack << 16 | party_pc(&machine->party);
    return true;
}

static void push(Machine *machine, const Cell *from) {
    int stack = party_stack(&machine->party);
    if (move_stack(machine, stack - 1))
        copy_cell(machine, ram_cell_to_write(machine, STACK_START + stack), from);
}

/* NULL when the party has failed. */
INLINE const Cell *pull(Machine *machine) {
    int stack = party_stack(&machine->party) + 1;
    return move_stack(machine, stack) ? ram_cell(machine, STACK_START + stack) : NULL;
}
